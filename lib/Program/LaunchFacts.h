// What is true of a launch, and so what a form of a kernel may assume. The
// defaults say nothing.

#ifndef OCLC_PROGRAM_LAUNCHFACTS_H
#define OCLC_PROGRAM_LAUNCHFACTS_H

#include <array>
#include <cstddef>
#include <cstdint>

namespace oclc {

/// Below this reach, an index of single bytes fits an int.
inline constexpr uint64_t ByteIndexReach = (2ULL << 30) - (1ULL << 20);

struct LaunchFacts {
  /// All that the kernel accesses through a pointer argument is nearer to that
  /// pointer than this.
  uint64_t MaxReach = UINT64_MAX;
  /// Of every work-group, or zeros.
  std::array<uint64_t, 3> LocalSize = {};
  /// The local size is 1 in dimensions 1 and 2.
  bool HasOneRow = false;
  /// No two arguments point into the same memory.
  bool AreDisjoint = false;
  /// There are too few work-items to give each thread a vector of them.
  bool HasFewItems = false;
  /// Bit i is set if the i-th 32-bit or 64-bit number of the argument block is
  /// 1, as a stride often is.
  uint64_t Ones = 0;
  uint32_t WideOnes = 0;
  /// Likewise if the 64-bit number fits an int, or is 0, as an offset often is.
  uint32_t WideInts = 0;
  uint32_t WideZeros = 0;
  /// For each dimension, bit i is set if the i-th 32-bit number is at most the
  /// global size, taken as unsigned. All global ids are then below 2^30.
  std::array<uint64_t, 3> Covered = {};
  /// For the first image and sampler arguments, in their order: what
  /// imageHandle() or samplerHandle() gives, or 0.
  std::array<uint32_t, 12> Handles = {};
  /// If bit i is set, the i-th 32-bit number is Numbers[i].
  uint32_t Known = 0;
  std::array<uint32_t, 32> Numbers = {};

  bool operator==(const LaunchFacts &) const = default;
  /// Whether a form that assumes \p Needed is right for this launch.
  bool implies(const LaunchFacts &Needed) const;
  /// The bits of Known whose numbers \p Other knows to be the same.
  uint32_t sharedNumbers(const LaunchFacts &Other) const;
  /// Forgets the numbers that \p Kept has no bit for.
  void keepNumbers(uint32_t Kept);
};

struct KnownImage {
  uint32_t ChannelOrder, ChannelType, TexelSize;
};

/// OpenCL's constants for both parts of a format lie between 0x1000 and 0x1fff.
inline uint32_t imageHandle(KnownImage Image) {
  return (Image.ChannelOrder & 0xfff) << 20 | (Image.ChannelType & 0xfff) << 8 |
         Image.TexelSize;
}
inline KnownImage imageOf(uint32_t Handle) {
  return {0x1000 | Handle >> 20, 0x1000 | (Handle >> 8 & 0xfff), Handle & 0xff};
}
inline uint32_t samplerHandle(uint32_t Bits) { return Bits + 1; }
inline uint32_t samplerOf(uint32_t Handle) { return Handle - 1; }

template <class Coder> void members(Coder &C, LaunchFacts &F) {
  C(F.MaxReach, F.LocalSize, F.HasOneRow, F.AreDisjoint, F.HasFewItems, F.Ones,
    F.WideOnes, F.WideInts, F.Handles);
  if (C.Format >= 3)
    C(F.WideZeros, F.Covered);
  if (C.Format >= 4)
    C(F.Known, F.Numbers);
}

inline uint32_t LaunchFacts::sharedNumbers(const LaunchFacts &Other) const {
  uint32_t Same = 0;
  for (size_t I = 0; I < Numbers.size(); ++I)
    Same |= uint32_t(Numbers[I] == Other.Numbers[I]) << I;
  return Same & Known & Other.Known;
}

inline void LaunchFacts::keepNumbers(uint32_t Kept) {
  Known &= Kept;
  for (size_t I = 0; I < Numbers.size(); ++I)
    Numbers[I] *= Known >> I & 1;
}

inline bool LaunchFacts::implies(const LaunchFacts &Needed) const {
  for (size_t I = 0; I < Handles.size(); ++I)
    if (Needed.Handles[I] != 0 && Needed.Handles[I] != Handles[I])
      return false;
  for (size_t Dim = 0; Dim < Covered.size(); ++Dim)
    if (Needed.Covered[Dim] & ~Covered[Dim])
      return false;
  return MaxReach <= Needed.MaxReach &&
         (Needed.LocalSize[0] == 0 || Needed.LocalSize == LocalSize) &&
         HasOneRow >= Needed.HasOneRow && AreDisjoint >= Needed.AreDisjoint &&
         HasFewItems >= Needed.HasFewItems && !(Needed.Ones & ~Ones) &&
         !(Needed.WideOnes & ~WideOnes) && !(Needed.WideInts & ~WideInts) &&
         !(Needed.WideZeros & ~WideZeros) &&
         (!Needed.Known || sharedNumbers(Needed) == Needed.Known);
}

} // namespace oclc

#endif
