// RUN: not oclc-check %faulty | %reports
// RUN: oclc-check %clean
// RUN: oclc-check --lanes-from=0 %clean

#define ID get_global_id(0)
#define LID get_local_id(0)
#define FENCE(Right, Wrong) (FAULT ? Wrong : Right)

// launch: noBarrier 8 8 zeros:8
kernel void noBarrier(global int *out) {
  local int tile[8];
  tile[LID] = LID;
  barrier(FENCE(CLK_LOCAL_MEM_FENCE, CLK_GLOBAL_MEM_FENCE));
  out[ID] = tile[7 - LID];
  // CHECK: <source>:[[@LINE-1]]:13: error: read of 4 bytes races with a write in the same work-group [data-race]
  // CHECK: note: in kernel 'noBarrier', work-item 0, local id 0 in group 0
  // CHECK-NEXT: note: at offset 28 of local variable 'tile', which has 32 bytes
  // CHECK-NEXT: <source>:[[@LINE-6]]:13: note: the other write is by work-item 7, local id 7 in group 0
}

// launch: inStep 4 4 local:4
kernel void inStep(volatile local int *sums) {
  sums[LID] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (LID < 2)
    sums[LID] += sums[LID + 2];
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes races with a read
  if (!FAULT)
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  if (LID < 1)
    sums[LID] += sums[LID + 1];
}

// launch: betweenGroups 4 2 zeros:2
kernel void betweenGroups(global int *out) {
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (LID == 0)
    out[FAULT ? 0 : get_group_id(0)] = ID + 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write {{.*}} with a write in another work-group
}

// launch: bytes 8 8 zeros:2
kernel void bytes(global char *out) {
  out[FAULT ? ID / 2 : ID] = ID + 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 1 byte races
}

// The first read of a byte is noted where its writes are.
// launch: bytesInPlace 8 8 zeros:4
kernel void bytesInPlace(global uchar *data) {
  uchar next = data[ID + 1];
  barrier(FENCE(CLK_GLOBAL_MEM_FENCE, 0));
  data[ID] = next;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 1 byte races with a read in the same work-group [data-race]
}

// launch: aliased 2 2 iota:4 again:1
kernel void aliased(global const int *in, global int *out) {
  int x = in[FAULT ? 1 : 3];
  out[ID] = x;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes races with a read
}

// launch: lastReader 4 4 zeros:1
kernel void lastReader(global int *data) {
  int x = *data;
  barrier(FENCE(CLK_GLOBAL_MEM_FENCE, 0));
  if (LID == 0)
    *data = x + 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes races with a read
}

// launch: plainAndAtomic 4 4 zeros:2
kernel void plainAndAtomic(global int *data) {
  atomic_inc(data);
  if (!FAULT)
    barrier(CLK_GLOBAL_MEM_FENCE);
  if (LID == 3)
    data[1] = data[0];
  // CHECK: :[[@LINE-1]]:{{.*}} error: read of 4 bytes races with an atomic write
}

#define MESSAGE(Name, Publish, Receive)                                        \
  kernel void Name(global int *data, global atomic_int *flag) {                \
    if (ID == 0) {                                                             \
      *data = 1;                                                               \
      Publish;                                                                 \
    } else {                                                                   \
      Receive;                                                                 \
      data[1] = *data;                                                         \
    }                                                                          \
  }
#define SET(Order, Scope)                                                      \
  atomic_store_explicit(flag, 1, memory_order_##Order, memory_scope_##Scope)
#define WAIT(Order)                                                            \
  while (!atomic_load_explicit(flag, memory_order_##Order))
#define FENCED(Flags, Order)                                                   \
  atomic_work_item_fence(Flags, memory_order_##Order, memory_scope_device)

// launch: noRelease 2 1 zeros:2 zeros:1
MESSAGE(noRelease, if (FAULT) SET(relaxed, device); else SET(release, device), WAIT(acquire))
// CHECK: :[[@LINE-1]]:{{.*}} error: read {{.*}} in another work-group
// launch: noAcquire 2 1 zeros:2 zeros:1
MESSAGE(noAcquire, SET(release, device), WAIT(relaxed); if (!FAULT) FENCED(CLK_GLOBAL_MEM_FENCE, acquire))
// CHECK: :[[@LINE-1]]:{{.*}} error: read {{.*}} in another work-group
// launch: wrongFence 2 1 zeros:2 zeros:1
MESSAGE(wrongFence, FENCED(FENCE(CLK_GLOBAL_MEM_FENCE, CLK_LOCAL_MEM_FENCE), release); SET(relaxed, device), WAIT(acquire))
// CHECK: :[[@LINE-1]]:{{.*}} error: read {{.*}} in another work-group
// launch: narrowFence 2 1 zeros:2 zeros:1
MESSAGE(narrowFence, atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, FENCE(memory_scope_device, memory_scope_work_group)); SET(relaxed, device), WAIT(acquire))
// CHECK: :[[@LINE-1]]:{{.*}} error: read {{.*}} in another work-group

// launch: narrowAtomic 4 2 zeros:2
kernel void narrowAtomic(global atomic_int *counts) {
  atomic_fetch_add_explicit(counts + (FAULT ? 0 : get_group_id(0)), 1, memory_order_relaxed, memory_scope_work_group);
  // CHECK: :[[@LINE-1]]:{{.*}} error: atomic write {{.*}} an atomic write in another work-group
}

// launch: twoLocks 64 64 zeros:1 zeros:2
kernel void twoLocks(global int *total, global atomic_int *locks) {
  global atomic_int *lock = locks + (FAULT ? ID % 2 : 0);
  for (int unlocked = 0; !atomic_compare_exchange_weak(lock, &unlocked, 1);)
    unlocked = 0;
  ++*total;
  // CHECK: :[[@LINE-1]]:{{.*}} error: read of 4 bytes races with a write
  atomic_store(lock, 0);
}

// launch: lastGroup 64 8 zeros:65 zeros:1
kernel void lastGroup(global int *parts, global int *done) {
  local int isLast;
  parts[ID] = 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (LID == 0) {
    if (!FAULT)
      mem_fence(CLK_GLOBAL_MEM_FENCE);
    isLast = atomic_inc(done) == get_num_groups(0) - 1;
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  for (int i = 0; isLast && LID == 1 && i < 64; ++i)
    parts[64] += parts[i];
  // CHECK: :[[@LINE-1]]:{{.*}} error: read {{.*}} in another work-group
}

// launch: tooEarly 4 4 iota:4 zeros:4
kernel void tooEarly(global int *in, global int *out) {
  local int tile[4];
  event_t done = async_work_group_copy(tile, in, 4, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (FAULT)
    out[ID] = tile[LID];
  // CHECK: :[[@LINE-1]]:{{.*}} error: read {{.*}} an async write that has not been waited for
  wait_group_events(1, &done);
  out[ID] = tile[3 - LID];
}
