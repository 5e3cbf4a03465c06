// Seeded random inputs for the parsers that we wrote ourselves.

#ifndef OCLC_TEST_FUZZ_FUZZER_H
#define OCLC_TEST_FUZZ_FUZZER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <random>
#include <string>

namespace oclc::fuzz {

class Fuzzer {
public:
  explicit Fuzzer(uint64_t Seed) : Engine(Seed) {}

  uint64_t bits() { return Engine(); }
  size_t below(size_t Bound) { return Engine() % Bound; }
  template <class Range> auto pick(const Range &Choices) {
    return std::data(Choices)[below(std::size(Choices))];
  }

  /// \p Bytes after a few edits, some of which insert one of \p Words.
  std::string mutate(std::string Bytes, llvm::ArrayRef<llvm::StringRef> Words);
  /// The same for a binary format, with the numbers that break lengths.
  std::string mutate(std::string Bytes);

  /// A copy that ends where memory ends, so that reading past it crashes. It
  /// lasts until the next call.
  static llvm::StringRef fence(llvm::StringRef Bytes);

private:
  std::mt19937_64 Engine;
};

/// Ends the process, showing \p Input, unless the property \p Holds.
void expect(bool Holds, llvm::StringRef Property, llvm::StringRef Input);

// Each tries one input, and gives whether the parser accepted it.
bool tryProgramBinary(Fuzzer &Random);
bool tryCacheEntry(Fuzzer &Random);
bool tryOptionString(Fuzzer &Random);
bool tryPrintfFormat(Fuzzer &Random);

} // namespace oclc::fuzz

#endif
