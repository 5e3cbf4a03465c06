// Options that change the meaning are in the module, and so in objects.
// RUN: oclc -c -S -emit-llvm -O0 %s -o - | FileCheck %s --implicit-check-not='{{optnone|noinline|denorms}}'
// RUN: oclc -c %s -o %t.o -cl-std=CL2.0 -cl-fast-relaxed-math -cl-denorms-are-zero \
// RUN:   -cl-single-precision-constant -fno-strict-aliasing -fwrapv
// RUN: oclc -c -S -emit-llvm %t.o -o - | FileCheck %s --check-prefix=LOOSE --implicit-check-not='!tbaa'

// CHECK: load float, {{.*}} !tbaa
// CHECK: call double @llvm.fmuladd.f64
// CHECK: add nsw i32
// CHECK: "uniform-work-group-size"="true"

// LOOSE: fmul fast float
// LOOSE: add i32
// LOOSE: "uniform-work-group-size"="false"
// LOOSE: !"oclc.denorms-are-zero", i32 1
kernel void k(global float *p, global int *q) {
  p[0] = p[1] * 0.1 + p[2];
  q[0] += 1;
}
