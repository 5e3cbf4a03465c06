// The limits on a program. docs/command-line.md states them.

#ifndef OCLC_FRONTEND_LIMITS_H
#define OCLC_FRONTEND_LIMITS_H

#include <cstdint>

namespace oclc::limits {

/// Bytes in one input or included file.
inline constexpr uint64_t FileSize = 64 << 20;

// For one source file with all that it includes.
inline constexpr uint64_t BracketDepth = 1024;
inline constexpr uint64_t Inclusions = 100'000;
inline constexpr uint64_t Tokens = 10'000'000;
/// Tokens that macro expansion reads or writes, intermediate ones included.
inline constexpr uint64_t ExpandedTokens = 10'000'000;
inline constexpr uint64_t ArgumentTokens = 1'000'000;
/// Of one token in a macro argument, which # and ## can double at each level.
inline constexpr uint64_t TokenLength = 128 << 10;
inline constexpr uint64_t TemplateSpecializations = 100'000;
/// Of a struct, with those of the structs in it. Passes visit each of them.
inline constexpr uint64_t Members = 100'000;
/// That `[first ... last] = value` sets, with the ranges within the value.
inline constexpr uint64_t RangeElements = 4 << 20;
/// Processor time for Clang: so many seconds, and one more for so many tokens.
/// Only time can bound what Clang does with a template type that doubles at
/// each level.
inline constexpr unsigned BaseSeconds = 5, TokensPerSecond = 50'000;

// For the whole process. These catch what no count above foresees.
inline constexpr uint64_t StackSize = 64 << 20;
inline constexpr uint64_t MemorySize = 4ULL << 30;

} // namespace oclc::limits

#endif
