// IEEE 754's binary formats, to and from MPFR's numbers.
#pragma once

#include "Cases.h"

// The macros would use a temporary after its end.
#define MPFR_USE_NO_MACRO
#include <mpfr.h>

namespace utest {

/// By default with room for any integer or real of the tests.
class Exact {
public:
  explicit Exact(int Precision = 160) { mpfr_init2(Value, Precision); }
  Exact(const Exact &Other) : Exact(mpfr_get_prec(Other.Value)) {
    mpfr_set(Value, Other.Value, MPFR_RNDN);
  }
  ~Exact() { mpfr_clear(Value); }
  // NOLINTNEXTLINE(google-explicit-constructor)
  operator mpfr_ptr() const { return Value; }
  mpfr_ptr operator->() const { return Value; }

  static Exact ofInteger(Bits Size, bool IsNegative);
  /// The size of the integer part, which must fit.
  Bits integer() const;

private:
  mutable mpfr_t Value;
};

/// Writes its result as MPFR's functions do, and returns its ternary value.
using Computation = std::function<int(mpfr_ptr)>;

struct Format {
  const char *Type, *Word, *Suffix;
  int Size, Fraction;

  int bias() const { return (1 << (Size - Fraction - 2)) - 1; }
  Exact decode(Bits Encoded) const;
  /// Rounds once, to the nearest.
  Bits encode(const Computation &Compute) const;
  /// Any NaN stands for any other.
  std::string expect(Bits Actual, const Computation &Compute,
                     Bits Ulps = 0) const;

  std::vector<Bits> edges() const;
  Bits random(Random &Dice) const;
};

inline constexpr Format Formats[] = {{"half", "half", "f16", 16, 10},
                                     {"float", "float", "f", 32, 23},
                                     {"double", "double", "", 64, 52},
                                     {"long double", "quad", "l", 128, 112}};

} // namespace utest
