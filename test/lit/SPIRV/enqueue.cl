// RUN: %{spirv} -cl-std=CL2.0 %s | FileCheck %s

// CHECK: OpCapability DeviceEnqueue
// CHECK: [[NO_EVENT:%[0-9]+]] = OpConstantNull %DeviceEvent

// CHECK-LABEL: %parent = OpFunction
// CHECK: OpBuildNDRange %struct_ndrange_t %ulong_8 %ulong_2 %ulong_1
// The literal has a header of 16 bytes, then the pointer.
// CHECK: OpEnqueueKernel %uint %queue {{.*}} %{{.*}}block_invoke_kernel %{{[0-9]+}} %uint_24 %uint_8 %{{[0-9]+$}}
// CHECK: OpIsValidEvent %bool [[NO_EVENT]]
// CHECK: OpIEqual %bool
kernel void parent(queue_t queue, global int *out, uint size) {
  clk_event_t done;
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1, 8, 2), 0, NULL,
                 &done, ^(local void *scratch) { *out = 1; }, size);
  out[1] = is_valid_event(CLK_NULL_EVENT);
  out[2] = done == CLK_NULL_EVENT;
}
