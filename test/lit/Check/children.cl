// RUN: not oclc-check %faulty | %reports
// RUN: not oclc-check --lanes-from=0 %faulty | %reports
// RUN: oclc-check %clean
// RUN: oclc-check --lanes-from=0 %clean
// RUN: oclc-check utest_run compiler_enqueue_events compiler_enqueue_kernel_local

#define ID get_global_id(0)
#define CHILD(...) enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(4, 4), __VA_ARGS__)

// A child sees what its parent wrote, and no more.
// launch: inherits 1 1 queue fresh:4 zeros:4
kernel void inherits(queue_t queue, global int *data, global int *out) {
  for (int i = FAULT; i < 4; ++i)
    data[i] = i;
  CHILD(^{
    out[ID] = data[3 - ID];
    // CHECK: :[[@LINE-1]]:{{.*}} error: an uninitialized value is stored
  });
}

// launch: overrun 1 1 queue zeros:4
kernel void overrun(queue_t queue, global int *out) {
  CHILD(^{
    out[ID + FAULT] = 1;
    // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes past the end of the allocation at
  });
}

// launch: flags 1 1 queue read-only:4 zeros:4
kernel void flags(queue_t queue, global int *in, global int *out) {
  CHILD(^{
    (FAULT ? in : out)[ID] = in[ID];
    // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes to a read-only buffer
  });
}

// launch: races 1 1 queue zeros:4
kernel void races(queue_t queue, global int *out) {
  CHILD(^(local void *bytes) {
    local int *tile = bytes;
    tile[ID] = 1;
    barrier(FAULT ? 0 : CLK_LOCAL_MEM_FENCE);
    out[ID] = tile[3 - ID];
    // CHECK: :[[@LINE-1]]:{{.*}} error: read of 4 bytes races with a write in the same work-group
  }, 16u);
}
