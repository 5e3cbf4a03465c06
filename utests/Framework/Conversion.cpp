#include "Framework/Conversion.h"

#include <cmath>

namespace utest {

Real roundToWhole(Real Value, Rounding Mode) {
  switch (Mode) {
  case Rounding::NearestEven:
    return std::rint(Value);
  case Rounding::TowardZero:
    return std::trunc(Value);
  case Rounding::Up:
    return std::ceil(Value);
  case Rounding::Down:
    return std::floor(Value);
  }
  __builtin_unreachable();
}

static std::vector<Real> limitsOf(const Type &To) {
  if (!To.isFloat())
    return {Real(To.max()),
            To.max() + 0.5L,
            To.max() + 1.0L,
            To.max() + 1.5L,
            0.5,
            1.5};
  Real Largest = To.largest(), Smallest = To.ulp(0);
  return {Largest,
          Largest + To.ulp(Largest) / 2,
          Largest + To.ulp(Largest),
          Smallest,
          Smallest / 2,
          Smallest * 1.5,
          std::scalbn(Real(1), To.minExponent()) - Smallest / 2,
          std::scalbn(Real(1), To.Precision) + 1};
}

static Scalar nearTie(const Type &From, const Type &To, Random &Source) {
  Scalar Value = From.random(Source);
  if (From.isFloat() && Source.below(4)) {
    double Low = To.isFloat() ? To.minExponent() - To.Precision - 1 : -2;
    double High = To.isFloat() ? To.maxExponent() + 2 : To.Bits + 1;
    Real Magnitude = std::exp2(Real(Source.between(Low, High)));
    Value = From.round(Source.below(2) ? Magnitude : -Magnitude);
  }
  if (Source.below(3) == 0)
    return Value;
  int Spare = (From.isFloat() ? From.Precision : From.Bits) - To.Precision;
  unsigned Dropped =
      Spare > 0 && Source.below(2) ? Spare : 1 + Source.below(From.Bits - 1);
  Wide Tie = (Value.bits() >> (Dropped - 1) | Source.below(2)) << (Dropped - 1);
  return From.wrap(Tie + Source.below(3) - 1);
}

Operand conversionInputs(const Type &From, const Type &To) {
  Operand Values{From, 0, From.edges(),
                 [&](Random &Source) { return nearTie(From, To, Source); }};
  for (Real Limit : limitsOf(To))
    for (Real Value : {Limit, -Limit})
      if (From.isFloat() || Limit <= ULong.max())
        for (int Step : {-1, 0, 1})
          Values.Edges.push_back(From.wrap(From.from(Value).bits() + Step));
  return Values;
}

} // namespace utest
