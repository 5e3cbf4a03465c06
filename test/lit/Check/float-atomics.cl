// RUN: not oclc-check %faulty | %reports
// RUN: not oclc-check --lanes-from=0 %faulty | %reports
// RUN: oclc-check %clean
// RUN: oclc-check --lanes-from=0 %clean

#define ID get_global_id(0)

// launch: total 8 4 zeros:2
kernel void total(global atomic_float *sums) {
  atomic_fetch_add_explicit(sums, 1.0f, memory_order_relaxed, FAULT ? memory_scope_work_group : memory_scope_device);
  // CHECK: :[[@LINE-1]]:3: error: atomic write of 4 bytes races with an atomic write in another work-group
}

// launch: outside 1 1 zeros:2
kernel void outside(global atomic_double *largest) {
  atomic_fetch_max(largest + FAULT, 1.0);
  // CHECK: :[[@LINE-1]]:3: error: atomic write of 8 bytes past the end of buffer 'largest'
}

// launch: neverCleared 4 4 zeros:1
kernel void neverCleared(global float *out) {
  local atomic_float sum;
  if (!FAULT && ID == 0)
    atomic_init(&sum, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_fetch_sub(&sum, 1.0f);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (ID == 0)
    *out = atomic_load(&sum);
  // CHECK: :[[@LINE-1]]:{{.*}} error: an uninitialized value is stored
}

// Neighbouring halves share a word.
// launch: halves 4 4 zeros:2
kernel void halves(global atomic_half *sums) {
  if (ID > 0)
    atomic_fetch_add(sums, (half)1);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (ID == 0)
    ((global half *)sums)[!FAULT] = 2;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 2 bytes races with an atomic write
}
