// No name in a program may clash with PTX's own, or break its syntax.

// RUN: oclc --target=nvptx64 %s -o - | FileCheck %s

// CHECK-DAG: .const .align 4 .b8 ${{[0-9]+}}_gr____e[8]
// CHECK-DAG: .const .align 4 .b8 ${{[0-9]+}}_WARP_SZ[8]
// CHECK-DAG: .const .align 4 .b8 ${{[0-9]+}}_k_param_0[8]
constant int größe[] = {1, 2}, WARP_SZ[] = {3, 4}, k_param_0[] = {5, 6};

kernel void k(global int *out, int i) {
  *out = größe[i] + WARP_SZ[i] + k_param_0[i];
}
