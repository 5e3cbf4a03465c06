// A kernel with its launch. It has no race and no undefined behaviour, so every
// implementation must leave the same bytes in its buffers.
//
// Every kernel has these parameters, with any integer type for T:
//
//   global const uint *in, global uint *out, global T *narrow,
//   global uint *counters, local uint *lent, int u0, uint u1
//
// Some have one more, `twin`, which points to one of the buffers as well.
#pragma once

#include "Generator/Text.h"

#include <cstdint>

namespace fuzz {

/// Words of `in`: random ones, then zeros.
inline constexpr unsigned InputWords = 512, ZeroWords = 64;
/// Words of `out` for each work-item.
inline constexpr unsigned OutputSlots = 4;
inline constexpr unsigned CounterWords = 27;

struct TestCase {
  std::string Name;
  /// Needs Prelude before it. Its names differ from those of other cases.
  Text Source;

  std::vector<size_t> Global, Local, Offset;
  /// Local is only one valid choice.
  bool AnyLocalSize = false;
  /// The compiler may rely on whole work-groups.
  bool IsUniform = false;
  /// u0 and u1.
  std::vector<size_t> Values;
  /// The number of the parameter that `twin` repeats, or empty.
  std::vector<size_t> Twin;

  size_t groupCount() const;
  /// The initial contents of the four buffers.
  std::vector<std::string> buffers() const;
  /// `lent` has a word for each work-item.
  size_t localBytes() const;
};

/// With REFERENCE defined, it stands in for the features that Oclgrind lacks.
extern const char Prelude[];

TestCase generate(uint64_t Seed);

/// A comment with the launch, and then the source:
///
///   // launch NAME global=6,4 local=3,2 offset=0,0 values=1,2 [twin=1]
///             [any] [uniform]
std::string describe(const TestCase &Case);

/// Reads what any number of calls of describe wrote. Fails on a bad launch.
std::vector<TestCase> parseCases(const std::string &Described);

} // namespace fuzz
