// The modules of Clang and of the translator read as the calls in the source.
// RUN: clang --target=spirv64 -cl-std=CL2.0 -O2 -c %s -o %t.clang.spv
// RUN: oclc -cl-std=CL2.0 %s -o %t.ours.spv
// RUN: llvm-spirv-15 -r --spirv-target-env=CL2.0 %t.ours.spv -o %t.bc
// RUN: llvm-spirv-15 %t.bc -o %t.translator.spv
// RUN: for maker in clang ours translator; do \
// RUN:   oclc -c -S -emit-llvm %t.$maker.spv -o - | FileCheck %s && \
// RUN:   oclc --target=native %t.$maker.spv -o %t.bin || exit; done

// CHECK: @_Z13get_global_idj(i32 1)
// CHECK: @__translate_sampler_initializer(i32 18)
// CHECK: @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(
// CHECK: @_Z18work_group_barrierj12memory_scope(i32 1, i32 1)
// CHECK: @_Z21work_group_reduce_maxj(
// CHECK: @_Z25atomic_fetch_add_explicitPU3AS{{[14]}}VU7_Atomicii12memory_order12memory_scope(
kernel void k(read_only image2d_t image, global float4 *out, global int *sum) {
  const sampler_t sampler = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  size_t y = get_global_id(1);
  out[y] = read_imagef(image, sampler, (float2)(0, y));
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(sum, work_group_reduce_max((uint)y));
}
