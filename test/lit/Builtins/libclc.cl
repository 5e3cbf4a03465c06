// RUN: oclc -cl-std=CL3.0 --builtins=libclc --target=nvptx64 %s -o - | FileCheck %s --check-prefix=THEIRS
// RUN: oclc -cl-std=CL3.0 --builtins=libclc --target=amdgcn -mcpu=gfx1100 -S %s -o - | FileCheck %s --check-prefix=THEIRS
// RUN: oclc -cl-std=CL3.0 --builtins=libclc --target=x86_64 -S %s -o - | FileCheck %s --check-prefix=THEIRS
// RUN: oclc -cl-std=CL3.0 --builtins=oclc --target=nvptx64 %s -o - | not grep TBL

// An object keeps the choice.
// RUN: oclc -cl-std=CL3.0 --builtins=libclc --target=native -c %s -o %t.o
// RUN: oclc --target=nvptx64 %t.o -o - | FileCheck %s --check-prefix=THEIRS

// RUN: not oclc --builtins=libclc %s 2>&1 | FileCheck %s --check-prefix=SPIRV
// SPIRV: error: '--builtins' is not for SPIR-V

// A function of each kind, with pointers into each space.
// RUN: utest_run --fail-on-skip --build-options --builtins=libclc compiler_log_float \
// RUN:   compiler_frexp_double3 compiler_mad_sat_int compiler_vload_float4 compiler_atomic_add_int

// Only libclc looks logarithms up. It has no half and no work-group functions.
// THEIRS: LOG{{.*}}TBL
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global float *p, global half *h) {
  size_t i = get_global_id(0);
  p[i] = work_group_reduce_add(log(p[i])) + native_sin(p[i]) + exp(h[i]);
}
