// What OpenCL C 3.1 has made core needs no extension of the device.
// RUN: oclc -cl-std=CL3.1 -cl-ext=-all -Wall -Werror %s -S -o - | FileCheck %s
// RUN: oclc -cl-std=CL3.1 --target=native -Werror %s -o /dev/null
// CHECK-DAG: OpBitReverse
// CHECK-DAG: OpUDot
// CHECK-DAG: OpGroupNonUniformShuffleXor
// CHECK-DAG: OpGroupNonUniformShuffleUp
// CHECK-DAG: OpGroupNonUniformRotateKHR

#if __OPENCL_C_VERSION__ != 310 || CL_VERSION_3_1 != 310
#error wrong version
#endif

kernel void k(global uint *p) {
  p[0] = bit_reverse(p[0]) + dot_4x8packed_uu_uint(p[1], p[2]);
  p[1] = sub_group_shuffle_xor((short)p[1], 1) + sub_group_shuffle_up(p[2], 1);
  p[2] = sub_group_rotate(p[2], 1);
  printf("%zu %td\n", get_global_id(0), p + p[3] - p);
}
