#include "Program/Features.h"

#include <atomic>
#include <cstdlib>
#include <cstring>

#ifdef __aarch64__
#include <sys/auxv.h>
#else
#include <cpuid.h>
#endif

namespace oclc {

namespace {
/// A feature, and its mask in a word with which the machine describes itself.
struct Flag {
  consteval Flag(const char *Name, unsigned long Mask)
      : Feature(feature(Name)), Mask(Mask) {}

  FeatureSet Feature;
  unsigned long Mask;
};
} // namespace

static FeatureSet decode(unsigned long Word,
                         std::initializer_list<Flag> Flags) {
  FeatureSet Found = 0;
  for (Flag Each : Flags)
    if (Word & Each.Mask)
      Found |= Each.Feature;
  return Found;
}

static constexpr FeatureSet AVX512 = X86Features & ~(feature("avx512f") - 1);

#ifdef __aarch64__
static FeatureSet detectFeatures() {
  return decode(getauxval(AT_HWCAP), {{"lse", HWCAP_ATOMICS},
                                      {"fullfp16", HWCAP_ASIMDHP},
                                      {"dotprod", HWCAP_ASIMDDP}});
}
#else
static FeatureSet detectFeatures() {
  unsigned A = 0, B = 0, C = 0, D = 0, SavedState = 0;
  __cpuid(1, A, B, C, D);
  FeatureSet Found = decode(C, {{"sse3", bit_SSE3},
                                {"ssse3", bit_SSSE3},
                                {"sse4.1", bit_SSE4_1},
                                {"sse4.2", bit_SSE4_2},
                                {"popcnt", bit_POPCNT},
                                {"movbe", bit_MOVBE},
                                {"avx", bit_AVX},
                                {"f16c", bit_F16C},
                                {"fma", bit_FMA}});
  if (C & bit_OSXSAVE)
    asm("xgetbv" : "=a"(SavedState), "=d"(D) : "c"(0));
  if (__get_cpuid_count(7, 0, &A, &B, &C, &D))
    Found |= decode(B, {{"bmi", bit_BMI},
                        {"bmi2", bit_BMI2},
                        {"avx2", bit_AVX2},
                        {"avx512f", bit_AVX512F},
                        {"avx512cd", bit_AVX512CD},
                        {"avx512vl", bit_AVX512VL},
                        {"avx512bw", bit_AVX512BW},
                        {"avx512dq", bit_AVX512DQ}}) |
             decode(C, {{"gfni", bit_GFNI},
                        {"avx512vbmi", bit_AVX512VBMI},
                        {"avx512vbmi2", bit_AVX512VBMI2},
                        {"avx512bitalg", bit_AVX512BITALG},
                        {"avx512vpopcntdq", bit_AVX512VPOPCNTDQ}});
  __cpuid(0x80000001, A, B, C, D);
  Found |= decode(C, {{"lzcnt", bit_LZCNT}});

  // Registers are usable only if the operating system saves them.
  constexpr unsigned AVXState = 0x06, AVX512State = 0xe0;
  constexpr FeatureSet BeforeAVX = feature("avx") - 1;
  if ((SavedState & AVXState) != AVXState)
    return Found & BeforeAVX;
  return (SavedState & AVX512State) == AVX512State ? Found : Found & ~AVX512;
}
#endif

FeatureSet hostFeatures() {
  // Asking is slow in a virtual machine. The guard of an ordinary static would
  // need the C++ library.
  constexpr FeatureSet Unknown = ~FeatureSet(0);
  static constinit std::atomic<FeatureSet> Detected = Unknown;
  if (Detected == Unknown)
    Detected = detectFeatures();
  return Detected;
}

FeatureSet wantedFeatures() {
  const char *Setting = getenv("OCLC_AVX512");
  return Setting && strcmp(Setting, "0") == 0 ? hostFeatures() & ~AVX512
                                              : hostFeatures();
}

size_t chooseVersion(std::span<const FeatureSet> Versions) {
  size_t None = Versions.size(), Best = None;
  for (FeatureSet Usable : {wantedFeatures(), hostFeatures()}) {
    for (size_t I = 0; I < Versions.size(); ++I)
      if (!(Versions[I] & ~Usable) &&
          (Best == None || Versions[I] > Versions[Best]))
        Best = I;
    if (Best != None)
      break;
  }
  return Best;
}

} // namespace oclc
