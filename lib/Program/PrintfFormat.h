// What a call of OpenCL C's printf prints, in terms of C's.
//
// A conversion is %[flags][width][.precision][vN][length]specifier. One that is
// odd loses nothing else of the call: an argument of another type than it names
// is printed in its own, and what cannot be printed stays as it is written.

#ifndef OCLC_PROGRAM_PRINTFFORMAT_H
#define OCLC_PROGRAM_PRINTFFORMAT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace oclc {

/// An argument after the format.
struct PrintfOperand {
  enum { Integer, Float, Pointer, Other } Kind;
  unsigned ElementSize;
  unsigned Elements;
  /// Of an integer, if it is known. A `*` is left out otherwise.
  std::optional<int32_t> Value;
};

/// One element of an argument, and the text before it.
struct PrintfField {
  std::string Text;
  /// A conversion of C. It takes a long for `d`, `i`, `o`, `u`, `x` and `X`.
  std::string Conversion;
  unsigned Operand, Element;
  /// How many bits of an integer count.
  unsigned Bits;

  char specifier() const { return Conversion.back(); }
  bool isSigned() const { return specifier() == 'd' || specifier() == 'i'; }
};

struct PrintfPlan {
  std::vector<PrintfField> Fields;
  /// The text after the last field.
  std::string Tail;
  /// Whether printf returns 0 and not -1.
  bool Fits = true;
};

PrintfPlan planPrintf(llvm::StringRef Format,
                      llvm::ArrayRef<PrintfOperand> Operands);

} // namespace oclc

#endif
