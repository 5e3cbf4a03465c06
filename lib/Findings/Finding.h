// What oclc-check reports, as text and as SARIF. Both the runtime and the tool,
// which gathers the findings of many processes, use this.

#ifndef OCLC_FINDINGS_FINDING_H
#define OCLC_FINDINGS_FINDING_H

#include "Program/CheckABI.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/raw_ostream.h"

namespace oclc::check {

enum class Kind : uint8_t {
  OutOfBounds,
  DataRace,
  UniformWrite,
  Uninitialized,
  BarrierDivergence,
  Misaligned,
  AccessFlags,
  API,
};

inline constexpr llvm::StringLiteral KindNames[] = {
    "out-of-bounds",      "data-race",  "uniform-write", "uninitialized",
    "barrier-divergence", "misaligned", "access-flags",  "api"};

constexpr uint32_t bitOf(Kind Which) { return 1U << unsigned(Which); }
inline constexpr uint32_t AllKinds = (1U << std::size(KindNames)) - 1;

struct Note {
  std::string Text;
  /// Its line is 0 if the note has no place of its own.
  Frame At;
};

template <class Coder> void members(Coder &C, Note &N) { C(N.Text, N.At); }

struct Finding {
  /// Findings at one place have the same key.
  std::string Key;
  uint64_t Count = 0;
  Kind Which = Kind::API;
  std::string Message;
  /// The kernel, or the API function.
  std::string Subject;
  /// The innermost first. Empty without source lines.
  std::vector<Frame> Stack;
  std::vector<Note> Notes;

  /// In Clang's form.
  std::string str() const;
};

template <class Coder> void members(Coder &C, Finding &F) {
  C(F.Key, F.Count, F.Which, F.Message, F.Subject, F.Stack, F.Notes);
}

/// One finding for each place, in the order of their first occurrence.
class Findings {
public:
  /// Returns whether the place is new. Of a known one, only the count is used.
  bool add(const Finding &Found);
  bool has(llvm::StringRef Key) const { return Indices.contains(Key); }
  llvm::ArrayRef<Finding> list() const { return List; }
  std::string summary() const;

private:
  std::vector<Finding> List;
  llvm::StringMap<size_t> Indices;
};

/// SARIF 2.1.0.
void writeSarif(const Findings &All, llvm::raw_ostream &Out);

/// As in "1 byte" and "2 bytes".
std::string counted(uint64_t Count, llvm::StringRef Noun);

} // namespace oclc::check

#endif
