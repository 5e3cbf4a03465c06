#include "Fuzzer.h"

#include "llvm/Support/raw_ostream.h"

#include <sys/mman.h>

using namespace llvm;

namespace oclc::fuzz {

std::string Fuzzer::mutate(std::string Bytes, ArrayRef<StringRef> Words) {
  for (size_t Edits = 1 + below(3); Edits > 0; --Edits) {
    size_t At = below(Bytes.size() + 1);
    StringRef Word = pick(Words);
    switch (below(6)) {
    case 0:
      Bytes.replace(At, 1, 1, char(bits()));
      break;
    case 1:
      Bytes.erase(At, below(4) ? 1 + below(8) : std::string::npos);
      break;
    case 2:
      Bytes.insert(At, Bytes.substr(below(Bytes.size() + 1), below(32)));
      break;
    case 3:
      Bytes.insert(At, Word);
      break;
    default:
      Bytes.replace(At, Word.size(), Word);
    }
  }
  return Bytes;
}

std::string Fuzzer::mutate(std::string Bytes) {
  static constexpr uint64_t Numbers[] = {
      0, 1, 255, INT32_MAX, UINT32_MAX, INT64_MAX, 1ULL << 63, UINT64_MAX};
  const auto *Number =
      reinterpret_cast<const char *>(&Numbers[below(std::size(Numbers))]);
  return mutate(std::move(Bytes), {{Number, 1}, {Number, 4}, {Number, 8}});
}

StringRef Fuzzer::fence(StringRef Bytes) {
  constexpr size_t Size = 1 << 20;
  static char *const End = [] {
    void *Start =
        mmap(nullptr, 2 * Size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(Start, Size, PROT_READ | PROT_WRITE);
    return static_cast<char *>(Start) + Size;
  }();
  return {std::copy_backward(Bytes.begin(), Bytes.end(), End), Bytes.size()};
}

void expect(bool Holds, StringRef Property, StringRef Input) {
  if (Holds)
    return;
  errs() << "expected that " << Property << ", but not so for \"";
  errs().write_escaped(Input) << "\"\n";
  std::exit(EXIT_FAILURE);
}

} // namespace oclc::fuzz
