#include "Driver/InputFile.h"

#include "Frontend/Limits.h"
#include "Program/ProgramBinary.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace oclc {

/// Reads in pieces, as the file may be a pipe or have no end.
static Error readAll(sys::fs::file_t File, std::string &Bytes) {
  char Piece[16384];
  while (Bytes.size() <= limits::FileSize) {
    Expected<size_t> Count = sys::fs::readNativeFile(File, Piece);
    if (!Count || *Count == 0)
      return Count.takeError();
    Bytes.append(Piece, *Count);
  }
  return createStringError("it is larger than the limit of " +
                           Twine(limits::FileSize >> 20) + " MiB");
}

static Error readPath(StringRef Path, std::string &Bytes) {
  if (Path == "-")
    return readAll(sys::fs::getStdinHandle(), Bytes);
  Expected<sys::fs::file_t> File = sys::fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  llvm::scope_exit Close([&] { std::ignore = sys::fs::closeFile(*File); });
  return readAll(*File, Bytes);
}

static FileKind kindOf(StringRef Bytes) {
  if (isProgramBinary(Bytes))
    return FileKind::ProgramBinary;
  if (Bytes.starts_with("\x03\x02\x23\x07") ||
      Bytes.starts_with("\x07\x23\x02\x03"))
    return FileKind::SPIRV;
  return Bytes.starts_with("BC\xC0\xDE") ? FileKind::Bitcode : FileKind::Source;
}

/// Why Clang should not be given \p Text, or null.
static const char *faultOfSource(StringRef Name, StringRef Text) {
  if (Text.empty())
    return "is empty";
  if (Name.ends_with(".spv"))
    return "does not start with SPIR-V's magic number";
  if (Text.starts_with("\177ELF"))
    return "is a binary file in ELF, which only a C compiler can link";
  StringRef Start = Text.take_front(4096);
  if (Start.starts_with("\xFF\xFE") || Start.starts_with("\xFE\xFF") ||
      (Start.size() >= 4 && Start.count('\0') * 5 >= Start.size() * 2 &&
       all_of(Start.take_front(16),
              [](char C) { return !C || isPrint(C) || isSpace(C); }) &&
       Start.take_front(4).count('\0') == 2))
    return "is in UTF-16 or UTF-32; save it as UTF-8";
  // An editor may leave a control character or two in a source.
  size_t Controls =
      count_if(Start, [](char C) { return uint8_t(C) < ' ' && !isSpace(C); });
  if (Controls > 2 && Controls * 32 > Start.size())
    return "is a binary file, and neither SPIR-V nor written by oclc";
  return nullptr;
}

Expected<InputFile> readInputFile(StringRef Path) {
  InputFile Input{Path == "-" ? "<stdin>" : Path.str()};
  if (Error E = readPath(Path, Input.Bytes))
    return createStringError("cannot read '" + Input.Name +
                             "': " + toString(std::move(E)));
  Input.Kind = kindOf(Input.Bytes);
  if (Input.Kind == FileKind::Source)
    if (const char *Fault = faultOfSource(Input.Name, Input.Bytes))
      return createStringError("'" + Input.Name + "' " + Fault);
  return Input;
}

} // namespace oclc
