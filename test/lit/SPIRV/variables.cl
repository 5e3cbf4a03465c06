// Variables keep their size, alignment and initial value.
// RUN: %{spirv} %s | FileCheck %s

// CHECK-DAG: OpDecorate %page Alignment 256
// CHECK-DAG: OpDecorate [[PAIR:%[0-9]+]] Alignment 64
// CHECK-DAG: [[BYTES:%[a-zA-Z_]+]] = OpTypePointer CrossWorkgroup %uchar
// CHECK-DAG: %struct_Pair = OpTypeStruct [[BYTES]] [[BYTES]]
// CHECK-DAG: [[FIRST:%[0-9]+]] = OpSpecConstantOp %_ptr_UniformConstant_uchar Bitcast %a
// CHECK-DAG: [[TABLE:%[0-9]+]] = OpSpecConstantComposite %{{.*}} [[FIRST]] %{{[0-9]+}}
// CHECK-DAG: OpSpecConstantOp %{{.*}} PtrAccessChain %{{[0-9]+}} %ulong_4
// CHECK-DAG: %table = OpVariable %{{.*}} UniformConstant [[TABLE]]
// CHECK-DAG: OpTypeArray %uint %uint_8192
// CHECK-DAG: OpTypeArray %uint %uint_4464
// CHECK-DAG: [[PAIR]] = OpVariable %_ptr_Function_struct_Pair Function

constant int a[] = {1, 2}, b[] = {3, 4};
constant int *constant table[] = {a, b + 1};
constant char page[4] __attribute__((aligned(256))) = "abc";
// More elements than one instruction can have.
constant int huge[70000] = {[0 ... 69998] = 1, 2};

struct Pair {
  global int *first;
  global float *second;
};

__attribute__((noinline)) void use(struct Pair *pair) {
  *pair->second = *pair->first;
}

kernel void k(global int *i, global float *f) {
  struct Pair pair __attribute__((aligned(64))) = {i, f};
  use(&pair);
  *i = *table[i[1]] + page[i[2]] + huge[i[3]];
}
