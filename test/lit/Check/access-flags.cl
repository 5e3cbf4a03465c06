// RUN: not oclc-check %faulty | %reports
// RUN: not oclc-check --checks=access-flags %faulty | %reports
// RUN: oclc-check %clean

// launch: flags 1 1 read-only:1 write-only:1 half-mapped:2
kernel void flags(global int *in, global int *out, global int *mapped) {
  *(FAULT ? in : out) = 1;
  // CHECK: <source>:[[@LINE-1]]:23: error: write of 4 bytes to a read-only buffer [access-flags]
  int x = *(FAULT ? out : in);
  // CHECK: :[[@LINE-1]]:{{.*}} error: read of 4 bytes from a write-only buffer
  ((global short2 *)out)->yx = 1;
  ((global short2 *)out)->y = 1;
  mapped[!FAULT] = x;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes in a part of a buffer that the host has mapped
}
