// The library's headers consist of sections:
//
//   __if_used(global_ptr, local_ptr) namespace cl { ... }
//
// A section is parsed only if the program, or a later section that is parsed,
// has one of those words, or if the list is empty. Reading tokens is many times
// faster than parsing templates, so a header costs little more than what is
// used of it.

#include "Frontend/OpenCLCXX/Tokens.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;
using llvm::ArrayRef;

namespace oclc::openclcxx {
namespace {

struct Section {
  ArrayRef<Token> Words, Body;
  bool IsUsed = false;
};

using WordSet = llvm::DenseSet<const IdentifierInfo *>;

} // namespace

/// Removes from \p Rest, and returns, all up to the end of the first brackets.
static ArrayRef<Token> takeThrough(ArrayRef<Token> &Rest, tok::TokenKind Open,
                                   tok::TokenKind Close) {
  size_t Size = 0;
  for (int Depth = 0; Size < Rest.size();) {
    const Token &T = Rest[Size++];
    Depth += T.is(Open);
    if (T.is(Close) && --Depth <= 0)
      break;
  }
  ArrayRef<Token> Taken = Rest.take_front(Size);
  Rest = Rest.drop_front(Size);
  return Taken;
}

static void addWords(ArrayRef<Token> Text, WordSet &Words) {
  for (const Token &T : Text)
    if (!wordOf(T).empty())
      Words.insert(T.getIdentifierInfo());
}

static bool isWanted(const Section &Part, const WordSet &Used) {
  auto Words = make_filter_range(
      Part.Words, [](const Token &T) { return !wordOf(T).empty(); });
  return Words.empty() || any_of(Words, [&](const Token &T) {
           return Used.contains(T.getIdentifierInfo());
         });
}

SplitFile splitOffLibrary(const Tokens &File) {
  SplitFile Result;
  std::vector<Section> Sections;
  for (ArrayRef<Token> Rest = File; !Rest.empty();) {
    const Token &First = Rest.consume_front();
    if (wordOf(First) == "__if_used") {
      ArrayRef<Token> Words = takeThrough(Rest, tok::l_paren, tok::r_paren);
      Sections.push_back(
          {Words, takeThrough(Rest, tok::l_brace, tok::r_brace)});
    } else {
      // What comes before the first section is the prelude.
      (Sections.empty() ? Result.Library : Result.Program).push_back(First);
    }
  }

  WordSet Used;
  addWords(Result.Program, Used);
  for (Section &Part : llvm::reverse(Sections)) {
    Part.IsUsed = isWanted(Part, Used);
    if (Part.IsUsed)
      addWords(Part.Body, Used);
  }
  for (const Section &Part : Sections)
    if (Part.IsUsed)
      append_range(Result.Library, Part.Body);
  return Result;
}

} // namespace oclc::openclcxx
