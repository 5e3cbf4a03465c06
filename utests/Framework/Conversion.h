// The reference for conversions, and the inputs on which they go wrong.

#ifndef OCLC_UTESTS_FRAMEWORK_CONVERSION_H
#define OCLC_UTESTS_FRAMEWORK_CONVERSION_H

#include "Framework/Elementwise.h"

namespace utest {

struct RoundingSuffix {
  const char *Text;
  Rounding Mode;
};

inline constexpr RoundingSuffix RoundingSuffixes[] = {
    {"_rte", Rounding::NearestEven},
    {"_rtz", Rounding::TowardZero},
    {"_rtp", Rounding::Up},
    {"_rtn", Rounding::Down}};

Real roundToWhole(Real Value, Rounding Mode);

/// Values of From at the limits of To, and at or next to ties.
Operand conversionInputs(const Type &From, const Type &To);

} // namespace utest

#endif
