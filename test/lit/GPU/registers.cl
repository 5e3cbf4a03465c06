// RUN: oclc --target=nvptx64 %s -o - | FileCheck %s

// CHECK-LABEL: .entry modest(
// CHECK: .maxnreg 64
kernel void modest(global float *p, global int *indices, int count) {
  for (int i = 0; i < count; i++)
    *p += p[indices[i]];
}

// With the limit, this one would spill.
// CHECK-LABEL: .entry greedy(
// CHECK-NOT: .maxnreg
kernel void greedy(global double16 *p, int count) {
  double16 a = p[0], b = p[1], c = p[2];
  for (int i = 0; i < count; i++)
    a += b * c, b += c * a, c += a * b;
  *p = a + b + c;
}
