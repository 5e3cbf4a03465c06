// The instructions of AVX-512 that take numbers apart and put them together.
// Each replaces several portable ones and a branch for denormals. They exist
// only where __oclc_has_avx512() holds.

#ifndef OCLC_BUILTINS_MATH_AVX512_H
#define OCLC_BUILTINS_MATH_AVX512_H

#include "Builtins/Math/Real.h"

#if FRACTION_BITS == 23
typedef ushort LaneMask;
#define INSTRUCTION(Name) OCLC_LANE_INTRINSIC("x86.avx512." Name ".ps.512")
#else
typedef uchar LaneMask;
#define INSTRUCTION(Name) OCLC_LANE_INTRINSIC("x86.avx512." Name ".pd.512")
#endif

#define UNMASKED 0, (LaneMask)~0
#define CURRENT_ROUNDING 4
OCLC_QUERY real vscalef(real, real, real, LaneMask, int)
    INSTRUCTION("mask.scalef");
OCLC_QUERY real vgetexp(real, real, LaneMask, int) INSTRUCTION("mask.getexp");
OCLC_QUERY real vgetmant(real, int, real, LaneMask, int)
    INSTRUCTION("mask.getmant");
OCLC_QUERY real vrsqrt14(real, real, LaneMask) INSTRUCTION("rsqrt14");

/// x 2^floor(n), rounded once.
HELPER real hardwareScale(real x, real n) {
  return vscalef(x, n, UNMASKED, CURRENT_ROUNDING);
}

/// logb(x), with all its special cases.
HELPER real hardwareExponent(real x) {
  return vgetexp(x, UNMASKED, CURRENT_ROUNDING);
}

/// |x| / 2^logb(x). Zeros and infinities give 1, and numbers below zero NaN.
HELPER real hardwareMantissa(real x) {
  return vgetmant(x, 0xc, UNMASKED, CURRENT_ROUNDING);
}

/// Within 2^-14 of rsqrt(x), with all its special cases.
HELPER real estimateRsqrt(real x) { return vrsqrt14(x, UNMASKED); }

#if FRACTION_BITS == 52
OCLC_QUERY double vpermi2(double8, ulong, double8)
    OCLC_LANE_INTRINSIC("x86.avx512.vpermi2var.pd.512");

/// table[index % 16]
HELPER double lookUp(double16 table, ulong index) {
  return vpermi2(table.lo, index, table.hi);
}
#endif

#endif
