// Operands that OpenCL C allows in shapes that SPIR-V does not.
// RUN: %{spirv} %s | FileCheck %s --implicit-check-not=OpPtrEqual \
// RUN:   --implicit-check-not='OpConstantNull %uint' \
// RUN:   --implicit-check-not='OpConstantNull %float'

// CHECK: Version: 1.0
// CHECK: [[NO_EVENT:%[0-9]+]] = OpConstantNull %Event

// CHECK-LABEL: %vote = OpFunction
// CHECK: [[SIGNS:%[0-9]+]] = OpSLessThan %v4bool
// CHECK: OpAll %bool [[SIGNS]]
kernel void vote(float4 v, global int *out) { *out = all(v > 0); }

// CHECK-LABEL: %scale = OpFunction
// CHECK: [[COUNTS:%[0-9]+]] = OpVectorShuffle %v4uint
// CHECK: ldexp %x [[COUNTS]]
kernel void scale(float4 x, int n, global float4 *out) { *out = ldexp(x, n); }

// CHECK-LABEL: %choose = OpFunction
// CHECK: [[CONDITIONS:%[0-9]+]] = OpVectorShuffle %v4bool
// CHECK: OpSelect %v4float [[CONDITIONS]] %a %b
kernel void choose(int c, float4 a, float4 b, global float4 *out) {
  *out = c ? a : b;
}

// CHECK-LABEL: %copy = OpFunction
// CHECK: OpGroupAsyncCopy %Event %uint_2 %to %from %ulong_8 %ulong_1 [[NO_EVENT]]
// CHECK: OpGroupWaitEvents %uint_2 %uint_1
kernel void copy(local float *to, global float *from) {
  event_t event = async_work_group_copy(to, from, 8, 0);
  wait_group_events(1, &event);
}

// CHECK-LABEL: %same = OpFunction
// CHECK-COUNT-2: OpConvertPtrToU %ulong
// CHECK: OpIEqual
kernel void same(global int *p, global int *q) { *p = p == q ? 0 : *q; }
