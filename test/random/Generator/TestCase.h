// A random kernel with its launch. It has no race and no undefined behaviour,
// so every implementation must leave the same bytes in its buffers.
#pragma once

#include "Generator/Text.h"

#include <cstdint>

namespace fuzz {

struct TestCase {
  uint64_t Seed;
  std::string Name;
  /// Needs Prelude before it. Its names differ from those of other seeds.
  Text Source;
  /// Runs of neighbouring seeds have the same, and can share a program.
  std::string BuildOptions;

  std::vector<size_t> Global, Local, Offset;
  /// Local is only one valid choice.
  bool AnyLocalSize = false;

  // The arguments, in order.
  std::vector<std::string> Buffers;
  size_t LocalBytes = 0;
  std::vector<uint32_t> Values;
};

/// With REFERENCE defined, it stands in for the features that Oclgrind lacks.
extern const char Prelude[];

TestCase generate(uint64_t Seed);

} // namespace fuzz
