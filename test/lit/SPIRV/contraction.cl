// A kernel has ContractionOff just if a driver could fuse what it must not.
// RUN: %{spirv} %s | grep ContractionOff | FileCheck %s --implicit-check-not=Off
// RUN: oclc -cl-fast-relaxed-math -DNO_PRAGMA -S %s -o - | not grep ContractionOff

kernel void one_expression(global float *p) { p[0] = p[1] * p[2] - p[3] * p[4]; }
kernel void no_sum(global float *p) { p[0] = (p[1] * p[2] + p[3]) * p[4]; }

// CHECK: %two_statements ContractionOff
kernel void two_statements(global float *p) {
  float product = p[1] * p[2];
  p[0] = p[3] * p[4] - product;
}

// CHECK: %through_call ContractionOff
float square(float x) { return x * x; }
kernel void through_call(global float *p) { p[0] = square(p[1]) + p[2]; }

// CHECK: %through_memory ContractionOff
kernel void through_memory(global float *restrict p, global int *restrict q) {
  p[0] = p[1] * p[2];
  q[0] = 1;
  p[3] = p[q[1]] + 1;
}

// CHECK: %by_pragma ContractionOff
#ifndef NO_PRAGMA
#pragma OPENCL FP_CONTRACT OFF
#endif
kernel void by_pragma(global float *p) { p[0] = p[1] * p[2] + p[3]; }
