#include "Frontend/PastedSpace.h"

#include "clang/Lex/Lexer.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/UnicodeCharRanges.h"

using namespace clang;

namespace oclc {

/// With which DOS ends a file.
static constexpr char ControlZ = 0x1A;

/// Unicode's spaces, and the marks without width for breaks and direction.
static constexpr llvm::sys::UnicodeCharRange Spaces[] = {
    {ControlZ, ControlZ}, {0x0085, 0x0085}, {0x00A0, 0x00A0}, {0x1680, 0x1680},
    {0x180E, 0x180E},     {0x2000, 0x200B}, {0x200E, 0x200F}, {0x2028, 0x2029},
    {0x202F, 0x202F},     {0x205F, 0x2060}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}};

/// Each pasted character in \p Text. A byte that is not UTF-8 is Latin-1.
static std::vector<StringRef> findSpaces(StringRef Text) {
  std::vector<StringRef> Found;
  // This loop becomes vector code, and ends the work for nearly every file.
  uint8_t IsOdd = 0;
  for (uint8_t Byte : Text)
    IsOdd |= Byte >= 0x80 || Byte == ControlZ;
  if (!IsOdd)
    return Found;
  for (const uint8_t *Next = Text.bytes_begin(); Next < Text.bytes_end();) {
    const uint8_t *Start = Next;
    llvm::UTF32 Code = *Start;
    if (Code < 0x80 || llvm::convertUTF8Sequence(&Next, Text.bytes_end(), &Code,
                                                 llvm::strictConversion)) {
      Next = Start + 1;
      Code = *Start;
    }
    if ((Code == ControlZ || Code >= 0x80) &&
        llvm::sys::UnicodeCharSet(Spaces).contains(Code))
      Found.push_back(Text.substr(Start - Text.bytes_begin(), Next - Start));
  }
  return Found;
}

std::unique_ptr<llvm::MemoryBuffer>
blankPastedSpace(llvm::MemoryBufferRef Source, const LangOptions &Language) {
  StringRef Text = Source.getBuffer();
  std::vector<StringRef> Found = findSpaces(Text);
  if (Found.empty())
    return nullptr;
  auto Copy = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
      Text.size(), Source.getBufferIdentifier());
  char *Start = Copy->getBufferStart();
  llvm::copy(Text, Start);
  for (StringRef Space : Found)
    std::fill_n(Start + (Space.begin() - Text.begin()), Space.size(), ' ');

  Lexer Raw(SourceLocation(), Language, Start, Start, Copy->getBufferEnd());
  Token Next;
  do {
    Raw.LexFromRawLexer(Next);
    if (Next.isLiteral()) {
      size_t At = Next.getLiteralData() - Start;
      llvm::copy(Text.substr(At, Next.getLength()), Start + At);
    }
  } while (Next.isNot(tok::eof));
  return Copy;
}

} // namespace oclc
