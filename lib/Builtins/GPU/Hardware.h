// What each vendor's file defines for the files that both share.

#ifndef OCLC_BUILTINS_GPU_HARDWARE_H
#define OCLC_BUILTINS_GPU_HARDWARE_H

#include "Builtins/Generic.h"

/// As `butterfly` in Lanes.h; some processors have an instruction for it.
int __oclc_reduce_lanes(int x, uint size, int op);

/// x within [0, 1], and 0 for a NaN.
OCLC_QUERY float __oclc_saturate(float x);
/// 1 / x within an ulp. Denormals count as zeros.
OCLC_QUERY float __oclc_reciprocal(float x);
/// log2 x, at most 2^-15 off. Denormals count as zeros.
OCLC_QUERY float __oclc_log2(float x);

#endif
