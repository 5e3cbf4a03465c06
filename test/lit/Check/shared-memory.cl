// RUN: not oclc-check %faulty | %reports
// RUN: not oclc-check --lanes-from=0 %faulty | %reports
// RUN: oclc-check %clean
// RUN: oclc-check --lanes-from=0 %clean

// launch: flags 1 1 svm-read-only:1 svm-write-only:1 holder-read-only:1
kernel void flags(global int *in, global int *out, global ulong *holder) {
  *(FAULT ? in : out) = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes to a read-only buffer [access-flags]
  // CHECK: note: at offset 0 of argument 'in'
  int x = *(FAULT ? out : in);
  // CHECK: :[[@LINE-1]]:{{.*}} error: read of 4 bytes from a write-only buffer
  *(FAULT ? (global int *)*holder : out) = x + *(global int *)*holder;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes to a read-only buffer
  // CHECK: note: at offset 0 of the allocation at
}

// The host may use fine-grained memory while a kernel does.
// launch: maps 1 1 svm-coarse-mapped:2 svm-mapped:2
kernel void maps(global int *coarse, global int *fine) {
  fine[0] = coarse[!FAULT];
  // CHECK: :[[@LINE-1]]:{{.*}} error: read of 4 bytes in a part of a buffer that the host has mapped
}

// launch: unwritten 1 1 usm:2 svm-coarse-half:2 over-svm-coarse-half:2 usm-device:2
kernel void unwritten(global int *shared, global int *coarse, global int *over,
                      global int *device) {
  shared[0] = shared[1] + coarse[FAULT];
  // CHECK: :[[@LINE-1]]:{{.*}} error: an uninitialized value is stored
  // CHECK: note: the value is computed from argument 'coarse'
  shared[0] = over[FAULT];
  // CHECK: :[[@LINE-1]]:{{.*}} error: an uninitialized value is stored
  shared[0] = device[FAULT];
  // CHECK: :[[@LINE-1]]:{{.*}} error: an uninitialized value is stored
}

// launch: unified 2 2 usm:2 usm-device:2 usm-freed:1
kernel void unified(global int *shared, global int *device, global int *freed) {
  size_t id = get_global_id(0);
  shared[id + FAULT] = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes past the end of argument 'shared'
  barrier(CLK_GLOBAL_MEM_FENCE);
  device[FAULT ? 0 : id] = id + 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes races with a write
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (FAULT)
    *freed = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes in the released memory of argument 'freed'
}
