// What drivers have long accepted compiles, at every level.
// RUN: oclc -O0 %s -S -o - 2> %t.log | FileCheck %s && FileCheck %s --check-prefix=WARN < %t.log
// RUN: oclc -O2 %s -S -o - -w | FileCheck %s
// RUN: not oclc -Werror %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=STRICT

// CHECK:     OpEntryPoint Kernel %{{.*}} "k"
// CHECK-NOT: Import

inline int plain(int x) { return x + 1; }
inline __attribute__((noinline)) int torn(int x) { return x + 2; }
float first(global float *p) { return *p; }

inline kernel void k(global float2 *p, global int *q) {
  // WARN: warning: incompatible pointer types
  // STRICT: error: incompatible pointer types
  q[0] = plain(first(p));
  // WARN: warning: incompatible pointer to integer conversion
  q[1] = torn(q);
}
