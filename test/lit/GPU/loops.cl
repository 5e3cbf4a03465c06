// RUN: oclc --target=nvptx64 %s -o - | FileCheck %s --implicit-check-not=ld.global

// Four reads in the loop, and one in the loop for the rest.
// CHECK-LABEL: .entry strided(
// CHECK-COUNT-5: ld.global
kernel void strided(global float *p, int count) {
  float sum = 0;
  for (int i = get_local_id(0), step = get_local_size(0); i < count; i += step)
    sum += p[i];
  *p = sum;
}

// CHECK-LABEL: .entry forbidden(
// CHECK: .pragma "nounroll"
// CHECK: ld.global
kernel void forbidden(global float *p, int count) {
  float sum = 0;
#pragma nounroll
  for (int i = 0; i < count; i++)
    sum += p[i];
  *p = sum;
}

// CHECK-LABEL: .entry absurd(
// CHECK: ld.global
kernel void absurd(global int *p) {
#pragma unroll 100000000
  for (int i = 0; atomic_inc(p) < i * i; i++)
    ;
  p[1] = p[2];
}

// A loop that only stores, and whose count is prime.
// CHECK-LABEL: .entry clear(
// CHECK-COUNT-4: st.shared.v4
// CHECK: bra
kernel void clear(local int *p) {
  for (int i = 0; i < 2003; i++)
    p[i] = 0;
}

// CHECK-LABEL: .entry signed_step(
// CHECK-COUNT-5: ld.global
kernel void signed_step(global float *p, int end, int step) {
  float sum = 0;
  for (int i = get_local_id(0); i < end; i += step)
    sum += p[i];
  *p = sum;
}
