#include "Backend/Standalone/Names.h"

#include "Backend/Standalone/Embedded.h"
#include "Frontend/Extensions.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace oclc {

/// Whether the header, or one that most programs include, gives it a meaning.
static bool isPredefined(StringRef Name) {
  constexpr StringLiteral Names[] = {
      "EOF",      "NULL",    "complex", "errno",     "int16_t",   "int32_t",
      "int64_t",  "int8_t",  "linux",   "offsetof",  "ptrdiff_t", "size_t",
      "std",      "stderr",  "stdin",   "stdout",    "uint16_t",  "uint32_t",
      "uint64_t", "uint8_t", "unix",    "uintptr_t", "intptr_t"};
  return is_contained(Names, Name);
}

/// No suffix makes such a name free.
static bool hasReservedStart(StringRef Name) {
  return Name.starts_with("__") || Name.starts_with("oclc_") ||
         Name.starts_with("OCLC_");
}

const char *objectionToFunction(StringRef Name) {
  if (!isIdentifier(Name))
    return "is no C identifier";
  if (isHostKeyword(Name) || Name == "main" || Name == "assert" ||
      isPredefined(Name) || hasReservedStart(Name))
    return "is reserved in C or C++";
  if (StringRef(libraryNames()).contains((" " + Name + " ").str()))
    return "would replace that of the C library";
  return nullptr;
}

std::string freeName(StringRef Given, function_ref<bool(StringRef)> IsTaken) {
  // As in "ns::Pair<int, float>" => "ns_Pair_int_float".
  std::string Name;
  bool HasGap = false;
  Given.consume_front("__");
  for (char C : Given) {
    bool Fits = isAlnum(C) || C == '_';
    if (Fits && HasGap && !Name.empty())
      Name += '_';
    if (Fits)
      Name += C;
    HasGap = !Fits;
  }
  if (!isIdentifier(Name) || hasReservedStart(Name))
    Name.insert(0, "x");
  while (IsTaken(Name) || isPredefined(Name) || isHostKeyword(Name))
    Name += '_';
  return Name;
}

} // namespace oclc
