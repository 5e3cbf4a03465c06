// RUN: oclc --target=nvptx64 %s -o - | FileCheck %s

// CHECK: .target sm_70

// CHECK-LABEL: .entry global_id(
// CHECK-DAG: %ctaid.y
// CHECK-DAG: %ntid.y
// CHECK-DAG: %tid.y
// CHECK-DAG: %envreg4
kernel void global_id(global ulong *out) { *out = get_global_id(1); }

// CHECK-LABEL: .entry group_id(
// CHECK-DAG: %ctaid.z
// CHECK-DAG: %envreg2
kernel void group_id(global ulong *out) { *out = get_group_id(2); }

// CHECK-LABEL: .entry groups(
// CHECK: %envreg6
kernel void groups(global ulong *out) { *out = get_num_groups(0); }

// CHECK-LABEL: .entry dimensions(
// CHECK: %envreg9
kernel void dimensions(global uint *out) { *out = get_work_dim(); }
