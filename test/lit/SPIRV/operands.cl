// An independent reader finds in our module the calls that the source makes.
// RUN: %{translated} -cl-std=CL2.0 %s | FileCheck %s

// CHECK-LABEL: @halves(
// CHECK: call {{.*}}vloada_half3{{.*}}(i64 5,
// CHECK: call {{.*}}vload_half3{{.*}}(i64 5,
// CHECK: call {{.*}}vstorea_half3_rtn
// CHECK: call {{.*}}vload4mPU3AS3Kf
kernel void halves(global half *h, local float *l, global float4 *out) {
  vstorea_half3_rtn(vloada_half3(5, h) + vload_half3(5, h), 0, h);
  *out = vload4(1, l);
}

// CHECK-LABEL: @atomics(
// CHECK: call {{.*}}atomic_exchange_explicit{{.*}}, i32 7, i32 3, i32 1)
// CHECK: call {{.*}}atomic_fetch_min_explicitPU3AS4VU7_Atomicjj{{.*}}, i32 7, i32 5, i32 2)
// CHECK: call {{.*}}atomic_compare_exchange_strong_explicit{{.*}}, i32 4, i32 2, i32 2)
// A stronger order for failure raises that for success.
// CHECK: call {{.*}}atomic_compare_exchange_strong_explicit{{.*}}, i32 9, i32 5, i32 5, i32 2)
kernel void atomics(global atomic_int *i, global atomic_uint *u,
                    global atomic_float *f, float expected, int old) {
  atomic_exchange_explicit(i, 7, memory_order_release, memory_scope_work_group);
  atomic_fetch_min(u, 7);
  atomic_compare_exchange_strong_explicit(f, &expected, 1, memory_order_acq_rel,
                                          memory_order_acquire);
  atomic_compare_exchange_weak_explicit(i, &old, 9, memory_order_relaxed,
                                        memory_order_seq_cst);
}

// Flags that are known only at run time fence both kinds of memory.
// CHECK-LABEL: @barriers(
// CHECK: call {{.*}}work_group_barrier{{.*}}(i32 1, i32 1)
// CHECK: call {{.*}}work_group_barrier{{.*}}(i32 3, i32 1)
// CHECK: call {{.*}}work_group_barrier{{.*}}(i32 2, i32 2)
kernel void barriers(uint flags) {
  barrier(CLK_LOCAL_MEM_FENCE);
  barrier(flags);
  work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
}

// The translator subtracts CLK_R and CLK_SNORM_INT8, and we add them again.
// CHECK-LABEL: @images(
// CHECK: get_image_channel_order
// CHECK-NEXT: sub i32 %{{.*}}, 4272
// CHECK-NEXT: add i32 %{{.*}}, 4272
// CHECK: get_image_channel_data_type
// CHECK-NEXT: sub i32 %{{.*}}, 4304
// CHECK-NEXT: add i32 %{{.*}}, 4304
// CHECK: @__translate_sampler_initializer(i32 39)
// CHECK: call {{.*}}read_imagef14ocl_image2d_ro11ocl_samplerDv2_f
kernel void images(read_only image2d_t image, global int *out) {
  out[0] = get_image_channel_order(image);
  out[1] = get_image_channel_data_type(image);
  out[2] = read_imagef(image, CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT |
                                  CLK_FILTER_LINEAR, (float2)0).x;
}
