// SPIR-V's integers have no sign, so each conversion must choose one.
// RUN: %{spirv} %s | FileCheck %s

// CHECK-LABEL: %widen = OpFunction
// CHECK: OpSConvert %uint %c
// CHECK: OpUConvert %uint %u
// CHECK: OpSConvert %ulong %c
// CHECK: OpConvertSToF %float %c
// CHECK: OpConvertUToF %float %u
kernel void widen(char c, uchar u, global int *i, global float *f) {
  i[0] = convert_int(c);
  i[1] = convert_int(u);
  *(global ulong *)(i + 2) = convert_ulong(c);
  f[0] = convert_float(c);
  f[1] = convert_float(u);
}

// CHECK-LABEL: %saturate = OpFunction
// CHECK: OpSLessThan %bool %x %uint_4294934528
// CHECK: OpSGreaterThan %bool %{{[0-9]+}} %uint_32767
// CHECK: OpSConvert %ushort
// CHECK-NOT: OpSLessThan
// CHECK: OpUGreaterThan %bool %y %uint_32767
kernel void saturate(int x, uint y, global short *s) {
  s[0] = convert_short_sat(x);
  s[1] = convert_short_sat(y);
}

// Only a conversion that involves floating point may have a rounding mode.
// RUN: oclc -S %s -o - | FileCheck %s --check-prefix=MODE
// MODE-NOT: FPRoundingMode
// MODE: OpDecorate [[UP:%[0-9]+]] SaturatedConversion
// MODE-NEXT: OpDecorate [[UP]] FPRoundingMode RTP
// MODE-NOT: FPRoundingMode
// MODE: [[UP]] = OpConvertFToU %ushort
kernel void rounding(int n, float v, global short *out) {
  out[0] = convert_short_rtz(n);
  out[1] = convert_ushort_sat_rtp(v);
}
