// The optional instructions of processors: which this machine has, and which of
// several versions of some code it should run. This needs only the C library.

#ifndef OCLC_PROGRAM_FEATURES_H
#define OCLC_PROGRAM_FEATURES_H

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <string_view>

namespace oclc {

/// Those that generated code can hold, as LLVM names them. Leaving the others
/// out lets code run on more machines. Each is worth more than those before it.
inline constexpr std::string_view FeatureNames[] = {
    // x86-64
    "sse3", "ssse3", "sse4.1", "sse4.2", "popcnt", "movbe", "lzcnt", "bmi",
    "bmi2", "gfni", "avx", "f16c", "fma", "avx2", "avx512f", "avx512cd",
    "avx512vl", "avx512bw", "avx512dq", "avx512vbmi", "avx512vbmi2",
    "avx512bitalg", "avx512vpopcntdq",
    // AArch64
    "lse", "fullfp16", "dotprod"};

/// Bit i stands for FeatureNames[i], so the greater of two sets is the better.
using FeatureSet = uint64_t;

/// No machine has the feature of an unknown name.
constexpr FeatureSet feature(std::string_view Name) {
  size_t Index = 0;
  while (Index < std::size(FeatureNames) && FeatureNames[Index] != Name)
    ++Index;
  return FeatureSet(1) << Index;
}

inline constexpr FeatureSet X86Features = feature("lse") - 1;
inline constexpr FeatureSet AArch64Features = feature("") - feature("lse");
/// Those that decide the lanes of a register, and the bits of a result.
inline constexpr FeatureSet SIMDFeatures =
    feature("sse4.1") | feature("avx") | feature("f16c") | feature("fma") |
    feature("avx2") | feature("avx512vl") | feature("avx512bw") |
    feature("avx512dq");

/// What this machine's processor and operating system support.
FeatureSet hostFeatures();

/// Those of them that OCLC_AVX512 leaves to new code.
FeatureSet wantedFeatures();

/// The index of the best version that this machine can run, the first among
/// equals, or the size of \p Versions if there is none. One with unwanted
/// features is the last resort.
size_t chooseVersion(std::span<const FeatureSet> Versions);

} // namespace oclc

#endif
