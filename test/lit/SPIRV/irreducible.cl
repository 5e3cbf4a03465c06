// Whether a driver takes a cycle with two entries is up to the driver.
// RUN: %{translated} %s | opt -passes='print<cycles>' -disable-output 2>&1 | FileCheck %s

// CHECK-NOT: entries({{[^)]* }}
// CHECK: entries({{[^ )]+}})
// CHECK-NOT: entries({{[^)]* }}
kernel void k(global int *p) {
  int sum = p[0], rounds = p[1];
  if (p[2])
    goto middle;
  do {
    sum += p[sum & 7];
  middle:
    sum *= 3;
  } while (rounds-- > 0);
  p[0] = sum;
}
