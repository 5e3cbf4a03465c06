// Code that LLVM 22's GPU targets would get wrong.

// RUN: for cpu in gfx90a gfx1030 gfx1100 gfx1200; do \
// RUN:   oclc --target=amdgcn -mcpu=$cpu %s -S -o - | FileCheck %s || exit; done
// RUN: oclc --target=amdgcn -mcpu=gfx1100 %s -S -emit-llvm -o - \
// RUN:   | FileCheck %s --check-prefix=IR --implicit-check-not=byval --implicit-check-not=load.relative

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// A product plus zero would lose the sign of -0.
// CHECK-LABEL: {{^}}product:
// CHECK-NOT: v_fma_mix
// CHECK: v_cvt_f16_f32
kernel void product(global half *out, global float2 *in) {
  size_t i = get_global_id(0);
  out[i] = in[i].x * in[i].y;
}

// A negative x must not set the bits of y.
// IR-LABEL: @neighbours(
// IR: fptosi {{.*}} to {{(<2 x )?}}i32
kernel void neighbours(global uchar2 *out, float2 in) {
  *out = convert_uchar2(in);
}

// The function makes the copy, from a flat address.
typedef struct {
  int parts[24];
} Record;

__attribute__((noinline)) static int change(Record own, int i) {
  own.parts[i] = 1;
  return own.parts[i / 2];
}

kernel void copies(global Record *records, int i) {
  Record pair[2] = {records[0], records[1]};
  records->parts[0] = change(pair[i & 1], i);
}

// A table of pointers stays one.
constant short primes[] = {2, 3, 5}, squares[] = {1, 4, 9};
constant short *constant tables[] = {primes, squares, primes + 1};

kernel void table(global int *p) { *p = tables[p[1]][p[2]]; }

// A vector that is indexed, and stored back as it was loaded in another block.
kernel void kept(global ulong4 *p, int n) {
  ulong4 v = *p, copy;
  int i = 0;
  if (get_local_id(0) != n)
    goto inside;
again:
  copy = v;
  if (n & i)
    p[i + 1] = copy * copy / p[2];
  v = copy;
inside:
  ((ulong *)&v)[n & 3] ^= v.s0;
  if (++i < n)
    goto again;
  *p = v;
}
