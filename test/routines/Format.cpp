#include "Format.h"

namespace utest {

constexpr mpfr_rnd_t Nearest = MPFR_RNDN;

Exact Exact::ofInteger(Bits Size, bool IsNegative) {
  Exact Result;
  mpfr_set_ui_2exp(Result, Size >> 64, 64, Nearest);
  mpfr_add_ui(Result, Result, uint64_t(Size), Nearest);
  mpfr_setsign(Result, Result, IsNegative, Nearest);
  return Result;
}

Bits Exact::integer() const {
  Exact Rest = *this;
  mpfr_abs(Rest, Rest, Nearest);
  Bits Result = 0;
  mpfr_div_2ui(Rest, Rest, 128, Nearest);
  for (int Half = 0; Half != 2; ++Half) {
    mpfr_mul_2ui(Rest, Rest, 64, Nearest);
    Result = Result << 64 | mpfr_get_ui(Rest, MPFR_RNDZ);
    mpfr_frac(Rest, Rest, Nearest);
  }
  return Result;
}

Exact Format::decode(Bits Encoded) const {
  Bits One = Bits(1) << Fraction, Digits = Encoded % One;
  int Field = int(Encoded >> Fraction) & (2 * bias() + 1);
  bool IsNegative = Encoded >> (Size - 1) & 1;
  Exact Result = Exact::ofInteger(Digits + (Field ? One : 0), IsNegative);
  mpfr_mul_2si(Result, Result, std::max(Field, 1) - bias() - Fraction, Nearest);
  if (Field > 2 * bias()) {
    Digits ? mpfr_set_nan(Result) : mpfr_set_inf(Result, 1);
    mpfr_setsign(Result, Result, IsNegative, Nearest);
  }
  return Result;
}

Bits Format::encode(const Computation &Compute) const {
  Exact Result(Fraction + 1);
  int Ternary = Compute(Result);
  mpfr_exp_t Least = mpfr_get_emin(), Greatest = mpfr_get_emax();
  mpfr_set_emin(2 - bias() - Fraction);
  mpfr_set_emax(bias() + 1);
  mpfr_subnormalize(Result, mpfr_check_range(Result, Ternary, Nearest),
                    Nearest);
  mpfr_set_emin(Least);
  mpfr_set_emax(Greatest);

  Bits Sign = Bits(mpfr_signbit(Result) != 0) << (Size - 1);
  if (!mpfr_regular_p(Result))
    return Sign | (mpfr_zero_p(Result) ? 0 : Bits(2 * bias() + 1) << Fraction) |
           mpfr_nan_p(Result);
  long Field = std::max(mpfr_get_exp(Result) - 1 + bias(), 1L);
  mpfr_mul_2si(Result, Result, bias() + Fraction - Field, Nearest);
  return Sign | ((Bits(Field - 1) << Fraction) + Result.integer());
}

std::string Format::expect(Bits Actual, const Computation &Compute,
                           Bits Ulps) const {
  Bits Wanted = encode(Compute);
  bool IsNaN = mpfr_nan_p(decode(Wanted));
  bool Matches = IsNaN || mpfr_nan_p(decode(Actual))
                     ? IsNaN && mpfr_nan_p(decode(Actual))
                     : Actual - Wanted + Ulps <= 2 * Ulps;
  return Matches ? "" : hex(Wanted);
}

std::vector<Bits> Format::edges() const {
  Bits Unit = Bits(1) << Fraction, One = bias() * Unit;
  Bits Infinity = (2 * bias() + 1) * Unit;
  std::vector<Bits> Values;
  for (Bits Size :
       {Bits(0), Bits(1), Unit - 1, Unit, One - Unit, One - 1, One, One + 1,
        One + Unit, One + Unit + Unit / 4, One + Unit + Unit / 2,
        One + Fraction * Unit - 1, Infinity - 1, Infinity, Infinity + Unit / 2})
    for (Bits Sign : {0, 1})
      Values.push_back(Size | Sign << (this->Size - 1));
  return Values;
}

Bits Format::random(Random &Dice) const {
  int Spread = std::min(bias(), std::array{2, 8, 130, bias()}[Dice.below(4)]);
  Bits Field = bias() - Spread + Dice.below(2 * Spread + 1);
  return Bits(Dice.below(2)) << (Size - 1) | Field << Fraction |
         anyBits(Dice) >> (128 - Fraction);
}

} // namespace utest
