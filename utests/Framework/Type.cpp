#include "Framework/Type.h"

#include "Host/Error.h"

#include <bit>
#include <cinttypes>
#include <cmath>
#include <limits>

namespace utest {

static_assert(std::numeric_limits<Real>::digits >= 64);

std::string widthSuffix(unsigned Width) {
  return Width == 1 ? "" : std::to_string(Width);
}

std::string Type::name(unsigned Width) const {
  return Name + widthSuffix(Width);
}

const Type &integerType(unsigned Bits, bool Signed) {
  return *IntegerTypes[2 * std::countr_zero(Bits / 8) + !Signed];
}

static uint64_t signBit(const Type &T) { return uint64_t(1) << (T.Bits - 1); }
static uint64_t smallestNormalBits(const Type &T) {
  return uint64_t(1) << (T.Precision - 1);
}
static uint64_t infinityBits(const Type &T) {
  return signBit(T) - smallestNormalBits(T);
}

/// The exponent of Value's binade, where denormals share the lowest one.
static int exponentOf(const Type &T, Real Value) {
  int Exponent = Value == 0 ? T.minExponent() : std::ilogb(Value);
  return Exponent < T.minExponent() ? T.minExponent() : Exponent;
}

Real Type::largest() const { return wrap(infinityBits(*this) - 1).real(); }

Real Type::ulp(Real Value) const {
  int Exponent = exponentOf(*this, Value);
  if (Exponent > maxExponent())
    Exponent = maxExponent();
  return std::scalbn(Real(1), Exponent - Precision + 1);
}

Scalar Type::round(Real Value, Rounding Mode) const {
  uint64_t Infinity = infinityBits(*this);
  if (std::isnan(Value))
    return wrap(Infinity | smallestNormalBits(*this) >> 1);
  bool Negative = std::signbit(Value);
  uint64_t Sign = Negative ? signBit(*this) : 0;
  if (std::isinf(Value))
    return wrap(Sign | Infinity);

  bool Away = Mode == (Negative ? Rounding::Down : Rounding::Up);
  int Exponent = exponentOf(*this, Value);
  if (Exponent > maxExponent())
    return wrap(Sign | (Infinity - (!Away && Mode != Rounding::NearestEven)));

  Real Ulps = std::scalbn(std::fabs(Value), Precision - 1 - Exponent);
  auto Whole = static_cast<uint64_t>(Ulps);
  Real Rest = Ulps - Whole;
  if (Mode == Rounding::NearestEven)
    Whole += Rest > 0.5 || (Rest == 0.5 && Whole % 2);
  else
    Whole += Away && Rest > 0;
  // The hidden bit, and a carry out of the significand, add to the exponent.
  return wrap(Sign |
              ((Exponent - minExponent()) * smallestNormalBits(*this) + Whole));
}

Scalar Type::from(Real Value) const {
  return isFloat() ? round(Value) : wrap(static_cast<Wide>(Value));
}

std::vector<Scalar> Type::edges() const {
  std::vector<Scalar> Edges;
  if (!isFloat()) {
    Wide Top = signBit(*this), Root = Wide(1) << Bits / 2;
    for (Wide Value : std::initializer_list<Wide>{
             0, 1, -1, 2, -2, 3, Bits - 1, Bits, Root - 1, Root, -Root, Top / 2,
             Top - 2, Top - 1, Top, Top + 1})
      Edges.push_back(wrap(Value));
    return Edges;
  }
  uint64_t Normal = smallestNormalBits(*this), Infinity = infinityBits(*this);
  uint64_t One = round(1).bits();
  for (uint64_t Magnitude :
       {uint64_t(0), One, Infinity, round(NAN).bits(), uint64_t(1), Normal - 1,
        Normal, One - Normal, One - 1, One + 1, round(2.5).bits(),
        Infinity - 1}) {
    Edges.push_back(wrap(Magnitude));
    Edges.push_back(wrap(Magnitude | signBit(*this)));
  }
  return Edges;
}

Scalar Type::random(Random &Source) const {
  Scalar Any = wrap(Source.bits());
  uint64_t Choice = Source.bits();
  if (Choice % 2)
    return Any;
  Choice /= 2;
  if (!isFloat())
    return wrap(Any.integer() >> Choice % Bits);
  // Between 2^-8 and 2^8.
  uint64_t Exponent = maxExponent() - 8 + Choice % 16;
  return wrap((Any.bits() & ~infinityBits(*this)) |
              Exponent * smallestNormalBits(*this));
}

bool Scalar::isNaN() const {
  return Of->isFloat() && (Pattern & ~signBit(*Of)) > infinityBits(*Of);
}

bool Scalar::isDenormal() const {
  uint64_t Magnitude = Pattern & ~signBit(*Of);
  return Of->isFloat() && Magnitude && Magnitude < smallestNormalBits(*Of);
}

static float halfToFloat(uint16_t Pattern) {
  unsigned Exponent = Pattern >> 10 & 31, Fraction = Pattern & 1023;
  float Magnitude = Fraction * 0x1p-24f;
  if (Exponent == 31)
    Magnitude = Fraction ? NAN : INFINITY;
  else if (Exponent)
    Magnitude = (1024 + Fraction) * 0x1p-25f * (1 << Exponent);
  return Pattern >> 15 ? -Magnitude : Magnitude;
}

Real Scalar::real() const {
  if (*Of == Double)
    return std::bit_cast<double>(Pattern);
  if (*Of == Float)
    return std::bit_cast<float>(static_cast<uint32_t>(Pattern));
  if (*Of == Half)
    return halfToFloat(Pattern);
  return Of->Signed ? Real(static_cast<int64_t>(integer())) : Real(Pattern);
}

std::string Scalar::str() const {
  int Digits = Of->isFloat() ? Of->Precision * 3 / 10 + 2 : 20;
  return format("%.*Lg (0x%0*" PRIx64 ")", Digits, real(),
                static_cast<int>(Of->Bits / 4), Pattern);
}

Array::Array(const Type &Of, size_t Size)
    : Of(&Of), Bytes(Size * Of.bytes(), unwritten(UChar).bits()) {}

Array::Array(const Type &Of, size_t Size, Random &Source) : Array(Of, Size) {
  std::vector<Scalar> Edges = Of.edges();
  for (size_t I = 0; I < Size; ++I)
    set(I, I < Edges.size() ? Edges[I] : Of.random(Source));
}

/// Calls Visit with a null value of the host's unsigned type of T's size.
template <typename Visitor>
static auto withStorageType(const Type &T, Visitor Visit) {
  return T.Bits == 8    ? Visit(uint8_t())
         : T.Bits == 16 ? Visit(uint16_t())
         : T.Bits == 32 ? Visit(uint32_t())
                        : Visit(uint64_t());
}

Scalar Array::operator[](size_t Index) const {
  return withStorageType(*Of, [&](auto Word) {
    __builtin_memcpy(&Word, &Bytes[Index * sizeof Word], sizeof Word);
    return Scalar(*Of, Word);
  });
}

void Array::set(size_t Index, Scalar Value) {
  withStorageType(*Of, [&](auto Word) {
    Word = Value.bits();
    __builtin_memcpy(&Bytes[Index * sizeof Word], &Word, sizeof Word);
  });
}

} // namespace utest
