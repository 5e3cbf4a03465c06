// An extension whose functions all depend on features brings them along.
// RUN: oclc -cl-std=CL3.0 -cl-ext=+cl_ext_float_atomics -S %s -o - | FileCheck %s
// CHECK: OpAtomicFAddEXT

// It brings no other extension, and nothing beside a chosen feature.
// DEFINE: %{features} = oclc -cl-std=CL3.0 -E -dM %s
// RUN: %{features} -cl-ext=-cl_khr_fp64,+cl_ext_float_atomics | not grep fp64
// RUN: %{features} -cl-ext=+cl_ext_float_atomics,+__opencl_c_ext_fp32_global_atomic_add \
// RUN:   | grep -c __opencl_c_ext_fp | grep -x 1

kernel void k(global atomic_float *sum) { atomic_fetch_add(sum, 0.5f); }
