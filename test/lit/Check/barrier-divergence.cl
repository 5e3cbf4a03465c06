// RUN: not oclc-check %faulty | %reports
// RUN: not oclc-check --lanes-from=0 %faulty | %reports
// RUN: oclc-check %clean
// RUN: oclc-check --lanes-from=0 %clean

#define LID get_local_id(0)

// launch: earlyReturn 8 4
kernel void earlyReturn(void) {
  if (get_global_id(0) >= (FAULT ? 7 : 4))
    return;
  barrier(CLK_LOCAL_MEM_FENCE);
  // CHECK: <source>:[[@LINE-1]]:3: error: 'barrier' is reached by only 3 of the 4 work-items of a work-group [barrier-divergence]
  // CHECK: note: in kernel 'earlyReturn', work-item 4, local id 0 in group 1
}

// The last group is smaller.
// launch: twoBarriers 7 4
kernel void twoBarriers(void) {
  if (FAULT ? LID == 0 : get_group_id(0) == 0)
    barrier(CLK_LOCAL_MEM_FENCE);
  else
    barrier(CLK_LOCAL_MEM_FENCE);
  // CHECK: :[[@LINE-1]]:{{.*}} error: 'barrier' is reached while other work-items are at another call
  // CHECK: :[[@LINE-4]]:{{.*}} note: this other call is reached by work-item
}

// launch: collectives 4 4 zeros:4
kernel void collectives(global int *out) {
  int x = work_group_broadcast((int)LID, FAULT ? LID : 1);
  // CHECK: :[[@LINE-1]]:{{.*}} error: 'work_group_broadcast' is reached with different arguments
  if (LID < 4 - FAULT)
    x += sub_group_reduce_add(x);
  // CHECK: :[[@LINE-1]]:{{.*}} error: 'sub_group_reduce_add' is reached by only 3 of the 4 work-items of a sub-group
  if (LID < 2)
    x += sub_group_non_uniform_reduce_add(x);
  out[LID] = x;
}

#if FAULT
#define WHICH 0
#else
#define WHICH first
#endif
// launch: copies 4 4 zeros:8 local:8
kernel void copies(global int *in, local int *tile) {
  event_t first = async_work_group_copy(tile, in, FAULT ? LID : 4, 0);
  // CHECK: :[[@LINE-1]]:{{.*}} error: 'async_work_group_copy' is reached with different arguments
  event_t second = async_work_group_copy(tile + 4, in, 4, WHICH);
  // CHECK: :[[@LINE-1]]:{{.*}} error: the kernel ends without waiting for this async copy
  wait_group_events(1, &first);
}
