// RUN: not oclc-check %faulty | %reports
// RUN: not oclc-check --lanes-from=0 %faulty | %reports
// RUN: oclc-check %clean
// RUN: oclc-check --lanes-from=0 %clean

#define ID get_global_id(0)

// launch: outside 4 4 iota:14
kernel void outside(global int *in) {
  local int tile[8];
  event_t done = async_work_group_copy_2D2D(tile, 0, in, FAULT, 4, 2, 4, 4, 2, 0);
  // CHECK: :[[@LINE-1]]:{{.*}} error: async read of 4 bytes past the end of buffer 'in'
  wait_group_events(1, &done);
}

// A copy leaves the gaps between its lines alone.
// launch: gaps 4 4 iota:4 zeros:4
kernel void gaps(global char *in, global char *out) {
  local char tile[16];
  event_t done = async_work_group_copy_3D3D(tile, 0, in, 0, 1, 3, 2, 2, 3, 6, 4, 8, 0);
  wait_group_events(1, &done);
  out[ID] = tile[4 * ID + 2 + FAULT];
  // CHECK: :[[@LINE-1]]:{{.*}} error: an uninitialized value is stored
}

// launch: tooEarly 4 4 zeros:8
kernel void tooEarly(global int *out) {
  local int tile[4];
  tile[ID] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t done = async_work_group_copy_2D2D(out, 0, tile, 0, 4, 2, 2, 2, 4, 0);
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (ID == 0)
    out[2 - FAULT] = 2;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes races with an async write that has not been waited for
  wait_group_events(1, &done);
}

// launch: arguments 4 4 iota:8
kernel void arguments(global int *in) {
  local int tile[8];
  event_t done = async_work_group_copy_2D2D(tile, 0, in, 0, 4, 2, FAULT ? ID : 2, 2, 2, 0);
  // CHECK: :[[@LINE-1]]:{{.*}} error: 'async_work_group_copy_2D2D' is reached with different arguments
  wait_group_events(1, &done);
}
