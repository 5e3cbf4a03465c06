// Counters are the buffers that a kernel only adds to. For each, the runtime
// may pass a stand-in that only the calling thread uses.

#ifndef OCLC_PROGRAM_COUNTERABI_H
#define OCLC_PROGRAM_COUNTERABI_H

#include <cstdint>

namespace oclc {

enum class CounterType : uint8_t { Int, Long, Float, Double };
inline bool isInteger(CounterType Type) { return Type <= CounterType::Long; }

/// An entry of KernelCode::Counters.
struct Counter {
  static constexpr uint32_t MaxArgument = (1 << 24) - 1;
  static Counter unpack(uint32_t Bits) {
    return {Bits & MaxArgument, CounterType(Bits >> 24)};
  }
  uint32_t pack() const { return Argument | uint32_t(Type) << 24; }

  /// The bit of Launch::OwnsCounters that says whether it has a stand-in. That
  /// of integers is a copy of zeros, and that of the others a BatchHeader.
  uint64_t flag() const { return isInteger(Type) ? 1 : 2; }

  uint32_t Argument;
  CounterType Type;
};

template <class T> struct BatchHeader {
  /// \p Address is as far from \p Self as the sum is from the buffer's start.
  void (*Add)(BatchHeader *Self, const char *Address, T Term);
};

} // namespace oclc

#endif
