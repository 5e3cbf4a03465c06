#include "Driver/DependencyFile.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace oclc {

std::string quoteForMake(StringRef Path) {
  std::string Quoted;
  size_t Backslashes = 0;
  for (char C : Path) {
    // Backslashes are special only before a character that they could quote.
    if (StringRef(" \t#:").contains(C))
      Quoted.append(Backslashes + 1, '\\');
    else if (C == '$')
      Quoted += '$';
    Quoted += C;
    Backslashes = C == '\\' ? Backslashes + 1 : 0;
  }
  return Quoted;
}

Expected<std::string> makeRule(ArrayRef<std::string> Targets,
                               ArrayRef<std::string> Inputs,
                               ArrayRef<std::string> Headers,
                               bool EmptyHeaderRules) {
  for (StringRef Path : concat<const std::string>(Targets, Inputs, Headers))
    if (Path.find_first_of("\n\r;") != StringRef::npos)
      return createStringError("cannot write '" + Path +
                               "' in a dependency file: Make has no way to "
                               "quote a line break or a semicolon");

  std::string Rule = join(Targets, " ") + ":";
  for (StringRef Path : concat<const std::string>(Inputs, Headers))
    Rule += " \\\n  " + quoteForMake(Path);
  Rule += "\n";
  if (EmptyHeaderRules)
    for (StringRef Path : Headers)
      Rule += quoteForMake(Path) + ":\n";
  return Rule;
}

} // namespace oclc
