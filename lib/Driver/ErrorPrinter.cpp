#include "Driver/ErrorPrinter.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace oclc {

static void printMessage(raw_ostream &Log, StringRef Place, StringRef Message) {
  Log.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true) << Place << ": ";
  Log.changeColor(raw_ostream::RED, /*Bold=*/true) << "error: ";
  Log.resetColor().changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
      << Message;
  Log.resetColor() << "\n";
}

void printSourceLine(raw_ostream &Log, const SourceLocation &At,
                     StringRef Text) {
  for (unsigned Line = 1; Line < At.Line && !Text.empty(); ++Line)
    Text = Text.split('\n').second;
  StringRef Line = Text.split('\n').first.rtrim();
  constexpr size_t LongestShownLine = 4096;
  if (Line.empty() || Line.size() > LongestShownLine)
    return;
  Log << format_decimal(At.Line, 5) << " | " << Line << "\n";
  if (!At.Column)
    return;
  Log << "      | ";
  for (char C : Line.take_front(At.Column - 1))
    if (bool ContinuesCharacter = (C & 0xC0) == 0x80; !ContinuesCharacter)
      Log << (C == '\t' ? '\t' : ' ');
  Log.changeColor(raw_ostream::GREEN, /*Bold=*/true) << "^";
  Log.resetColor() << "\n";
}

void printErrors(Error Errors, raw_ostream &Log, SourceReader ReadSource) {
  handleAllErrors(
      std::move(Errors),
      [&](const Diagnostic &D) {
        if (!D.Location)
          return printMessage(Log, "oclc", D.message());
        printMessage(Log, D.Location.str(), D.Message);
        if (ReadSource)
          printSourceLine(Log, D.Location, ReadSource(D.Location.File));
      },
      [&](const ErrorInfoBase &E) { printMessage(Log, "oclc", E.message()); });
}

} // namespace oclc
