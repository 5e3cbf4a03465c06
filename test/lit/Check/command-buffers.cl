// Each replay is checked, and does not race with the one before.
// RUN: not oclc-check %faulty | %reports
// RUN: oclc-check --leaks %clean

#define ID get_global_id(0)

// replay: increment 4 2 zeros:4
kernel void increment(global int *data) {
  data[ID + FAULT] += 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: read of 4 bytes past the end of buffer 'data'
}

// replay: overwrites 2 2 fresh:2
kernel void overwrites(global int *data) {
  data[FAULT ? 0 : ID] = ID + 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes races with a write
}

// CHECK: oclc-check:
// CHECK-NEXT: out-of-bounds, 4 times
