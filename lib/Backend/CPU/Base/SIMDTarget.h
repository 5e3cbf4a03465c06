// What the back end needs to know about a processor.

#ifndef OCLC_BACKEND_CPU_BASE_SIMDTARGET_H
#define OCLC_BACKEND_CPU_BASE_SIMDTARGET_H

namespace oclc {

/// The defaults describe AVX2.
struct SIMDTarget {
  unsigned RegisterBits = 256;
  unsigned RegisterCount = 16;
  /// Any load or store can take a mask at no cost.
  bool HasMaskRegisters = false;
  /// There are masked loads and, however slow, stores of 32 and 64 bits.
  bool HasMaskedWords = true;
  bool HasGather = true;
  bool HasScatter = false;
  /// Vectors convert between 64-bit integers and double.
  bool ConvertsLongs = false;
  /// A register is a cache line, and can be permuted, compressed and expanded.
  bool PermutesLines = false;
  bool HasFMA = true;
  /// floor, ceil, trunc and rint are instructions.
  bool HasRounding = true;
  /// Conversions between half and float are instructions.
  bool HasHalfConversion = true;

  /// The 32-bit lanes of one register.
  unsigned lanes() const { return RegisterBits / 32; }
  /// How many of a chunk's work-items a floating-point sum adds as one tree.
  unsigned treeSize(unsigned Width) const {
    return Width < lanes() ? Width : lanes();
  }
};

} // namespace oclc

#endif
