// RUN: oclc --target=nvptx64 %s -o - | FileCheck %s

// Only a number with bits in its lower half is worth a load.
// CHECK: .const {{.*}}doubles[8] = {154, 153, 153, 153, 153, 153, 185, 63}
// CHECK: ld.const.b64 [[TENTH:%rd[0-9]+]],
// CHECK: fma.rn.f64 {{.*}}, [[TENTH]], 0d4004000000000000
kernel void k(global double *p) { *p = *p * 0.1 + 2.5; }
