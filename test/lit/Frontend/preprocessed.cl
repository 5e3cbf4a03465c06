// Preprocessed output compiles to the same code.
// RUN: oclc -cl-std=CL2.0 -DFACTOR=4 %s -o %t.spv
// RUN: oclc -cl-std=CL2.0 -DFACTOR=4 -E %s -o %t.i && FileCheck %s < %t.i
// RUN: oclc -cl-std=CL2.0 -Werror %t.i -o - | cmp - %t.spv
// RUN: oclc -cl-std=CL2.0 -DFACTOR=4 -E -P %s | oclc -cl-std=CL2.0 - -o - | cmp - %t.spv
// RUN: oclc -cl-std=CL2.0 -DFACTOR=4 -c %s -o %t.o && oclc -cl-std=CL2.0 -c %t.i -o - | cmp - %t.o

// CHECK-NOT: typedef
// CHECK: #undef M_PI
// CHECK-NOT: typedef
// CHECK: _Pragma("unroll 4")
// CHECK: _Pragma("clang loop unroll_count ( 4 )")

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF
#undef M_PI
constant float M_PI = 3;

kernel void k(global float *p, int n) {
#pragma unroll FACTOR
  for (int i = 0; i < n; ++i)
    p[i] = as_float(i) * M_PI + FLT_EPSILON;
#pragma clang loop unroll_count(FACTOR)
  for (int i = 0; i < n; ++i)
    p[i + n] = memory_order_release;
#pragma unroll
  for (int i = 0; i < 3; ++i)
    p[i] += 1;
}
