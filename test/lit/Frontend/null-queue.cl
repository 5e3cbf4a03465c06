// RUN: oclc -cl-std=CL2.0 %s -S -o - | FileCheck %s
// CHECK: OpIEqual
// CHECK: OpINotEqual
kernel void k(queue_t queue, queue_t other, global int *out) {
  out[0] = queue == 0;
  out[1] = 0 != other;
  other = 0;
  out[2] = queue == other;
}
