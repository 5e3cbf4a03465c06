// OpenCL's scalar types and their values, described at run time, so that one
// test body serves every type without a template.

#ifndef OCLC_UTESTS_FRAMEWORK_TYPE_H
#define OCLC_UTESTS_FRAMEWORK_TYPE_H

#include "Framework/Random.h"

#include <string>
#include <vector>

namespace utest {

/// Holds any OpenCL integer, and the sum of two.
using Wide = __int128;
/// Holds any OpenCL scalar exactly.
using Real = long double;

enum class Rounding { NearestEven, TowardZero, Up, Down };

class Scalar;

struct Type {
  const char *Name;
  unsigned Bits;
  bool Signed;
  /// The bits of the significand with the hidden one; 0 for an integer.
  int Precision = 0;
  /// The extension that the type needs.
  const char *Extension = nullptr;

  bool operator==(const Type &Other) const { return this == &Other; }
  bool isFloat() const { return Precision != 0; }
  unsigned bytes() const { return Bits / 8; }
  /// "int" for width 1, "int4" for width 4.
  std::string name(unsigned Width = 1) const;

  // Integers.
  Wide min() const { return Signed ? -(Wide(1) << (Bits - 1)) : 0; }
  Wide max() const { return (Wide(1) << (Bits - Signed)) - 1; }
  /// The value with the low bits of Pattern. For floats too.
  Scalar wrap(Wide Pattern) const;
  Scalar saturate(Wide Value) const;

  // Floating point. A normal number is 1.f * 2^e with e between these.
  int maxExponent() const { return (1 << (Bits - Precision - 1)) - 1; }
  int minExponent() const { return 1 - maxExponent(); }
  Real largest() const;
  /// The gap between the two values of the type around Value. At a power of
  /// two, the gap above.
  Real ulp(Real Value) const;
  /// Rounds as IEEE 754 does, in software.
  Scalar round(Real Value, Rounding Mode = Rounding::NearestEven) const;

  /// Rounds to a float, or wraps a whole number into an integer.
  Scalar from(Real Value) const;
  /// The values at which implementations tend to go wrong.
  std::vector<Scalar> edges() const;
  /// Any value; small and large magnitudes are both common.
  Scalar random(Random &Source) const;
};

inline constexpr Type Char{"char", 8, true}, UChar{"uchar", 8, false},
    Short{"short", 16, true}, UShort{"ushort", 16, false}, Int{"int", 32, true},
    UInt{"uint", 32, false}, Long{"long", 64, true}, ULong{"ulong", 64, false},
    Half{"half", 16, true, 11, "cl_khr_fp16"}, Float{"float", 32, true, 24},
    Double{"double", 64, true, 53, "cl_khr_fp64"};

inline constexpr const Type *IntegerTypes[] = {&Char, &UChar, &Short, &UShort,
                                               &Int,  &UInt,  &Long,  &ULong};
inline constexpr const Type *FloatTypes[] = {&Half, &Float, &Double};
inline constexpr const Type *AllTypes[] = {&Char, &UChar, &Short, &UShort,
                                           &Int,  &UInt,  &Long,  &ULong,
                                           &Half, &Float, &Double};
inline constexpr unsigned AllWidths[] = {1, 2, 3, 4, 8, 16};

const Type &integerType(unsigned Bits, bool Signed);

/// "" for width 1, "4" for width 4.
std::string widthSuffix(unsigned Width);
/// The elements that a vector takes up in memory.
inline unsigned paddedWidth(unsigned Width) { return Width == 3 ? 4 : Width; }

/// A value of some Type.
class Scalar {
public:
  Scalar() = default;
  Scalar(const Type &Of, uint64_t Pattern)
      : Of(&Of), Pattern(Pattern & ~uint64_t(0) >> (64 - Of.Bits)) {}

  const Type &type() const { return *Of; }
  uint64_t bits() const { return Pattern; }
  bool topBit() const { return Pattern >> (Of->Bits - 1); }
  Wide integer() const {
    return Of->Signed && topBit() ? Pattern - (Wide(1) << Of->Bits) : Pattern;
  }
  /// The value of an integer or a float.
  Real real() const;
  bool isNaN() const;
  bool isDenormal() const;

  /// The same bits, or both NaN.
  bool matches(Scalar Other) const {
    return Pattern == Other.Pattern || (isNaN() && Other.isNaN());
  }
  /// The value and its bits, for a failure message.
  std::string str() const;

private:
  const Type *Of = &Int;
  uint64_t Pattern = 0;
};

inline Scalar Type::wrap(Wide Pattern) const {
  return {*this, static_cast<uint64_t>(Pattern)};
}

inline Scalar Type::saturate(Wide Value) const {
  return wrap(Value < min() ? min() : Value > max() ? max() : Value);
}

/// Scalars laid out as in an OpenCL buffer.
class Array {
public:
  /// Filled with a pattern that shows where a kernel has not written.
  Array(const Type &Of, size_t Size);
  /// Edge values, then random ones.
  Array(const Type &Of, size_t Size, Random &Source);

  const Type &type() const { return *Of; }
  size_t size() const { return Bytes.size() / Of->bytes(); }
  size_t byteSize() const { return Bytes.size(); }
  void *data() { return Bytes.data(); }
  const void *data() const { return Bytes.data(); }

  Scalar operator[](size_t Index) const;
  void set(size_t Index, Scalar Value);

  static Scalar unwritten(const Type &Of) { return {Of, 0xa5a5a5a5a5a5a5a5}; }

private:
  const Type *Of;
  std::vector<uint8_t> Bytes;
};

} // namespace utest

#endif
