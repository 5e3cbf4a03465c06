// Seeded random numbers that are the same with every standard library.

#ifndef OCLC_UTESTS_FRAMEWORK_RANDOM_H
#define OCLC_UTESTS_FRAMEWORK_RANDOM_H

#include <cstdint>
#include <string_view>

namespace utest {

/// The 64-bit FNV-1a hash.
inline uint64_t hashText(std::string_view Text) {
  uint64_t Hash = 0xcbf29ce484222325;
  for (unsigned char C : Text)
    Hash = (Hash ^ C) * 0x100000001b3;
  return Hash;
}

/// The SplitMix64 generator. Neighbouring seeds give unrelated sequences.
class Random {
public:
  explicit Random(uint64_t Seed) : State(Seed) {}

  uint64_t bits() {
    uint64_t X = State += 0x9e3779b97f4a7c15;
    X = (X ^ X >> 30) * 0xbf58476d1ce4e5b9;
    X = (X ^ X >> 27) * 0x94d049bb133111eb;
    return X ^ X >> 31;
  }
  uint64_t below(uint64_t Limit) { return bits() % Limit; }
  /// Uniform in [Low, High).
  double between(double Low, double High) {
    return Low + (High - Low) * static_cast<double>(bits() >> 11) * 0x1p-53;
  }

private:
  uint64_t State;
};

} // namespace utest

#endif
