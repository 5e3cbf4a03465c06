// RUN: oclc-check %faulty
// RUN: not oclc-check --enable=uniform-write %faulty | %reports
// RUN: oclc-check --enable=uniform-write %clean

// launch: flag 4096 16 zeros:1
kernel void flag(global int *changed) {
  if (FAULT || get_global_id(0) == 0)
    *changed = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes races with a write of the same value {{.*}} [uniform-write]
}
