// RUN: oclc --target=nvptx64 -mcpu=sm_90 %s -o - | FileCheck %s --check-prefixes=PTX,PLAIN
// RUN: oclc --target=nvptx64 -mcpu=sm_90 -cl-fp32-correctly-rounded-divide-sqrt %s -o - | FileCheck %s --check-prefixes=PTX,EXACT
// RUN: oclc --target=nvptx64 -mcpu=sm_90 -cl-denorms-are-zero %s -o - | FileCheck %s --check-prefixes=PTX,FLUSH
// RUN: oclc --target=amdgcn -mcpu=gfx1100 -S %s -o - | FileCheck %s --check-prefix=AMD

// PTX-LABEL: .entry accuracy(
// PLAIN: div.full.f32
// PLAIN: sqrt.approx.f32
// EXACT: div.rn.f32
// EXACT: sqrt.rn.f32
// FLUSH: div.full.ftz.f32
// FLUSH: sqrt.approx.ftz.f32
// PTX: div.rn.f64
kernel void accuracy(global float2 *p, global double *q) {
  p[0] = sqrt(p[0] / p[1]);
  q[0] /= q[1];
}

// PTX-LABEL: .entry conversions(
// PTX: cvt.rni.u8.f32
// PTX: cvt.rz.f16.f32
kernel void conversions(global uchar *bytes, global half *halves, float x) {
  *bytes = convert_uchar_sat_rte(x);
  vstore_half_rtz(x, 0, halves);
}

// PTX-LABEL: .entry limits(
// PTX: min{{(.ftz)?}}.NaN
// PTX-NOT: NaN
kernel void limits(global float *p) {
  p[0] = p[0] > 2 ? 2 : p[0];
  p[1] = p[1] < 0 ? 0 : p[1];
  p[2] = p[2] < 3 ? p[2] : 3;
}

// PTX's own sine is not accurate enough.
// PTX-LABEL: .entry from_clang(
// PTX-NOT: sin.approx
kernel void from_clang(global float *p) {
  p[0] = __builtin_sinf(p[0]) + __builtin_fmodf(p[1], p[2]);
}

// PTX-LABEL: .entry selection(
// PTX: and.b32
// PTX-NOT: and.b32
// PTX: ret;
// AMD-LABEL: selection:
// AMD: v_bfi_b32
kernel void selection(global uint4 *p) {
  uint4 v = p[get_local_id(0)];
  p->x = ((v.x & v.y) | (~v.x & v.z)) + v.w + 7;
}
