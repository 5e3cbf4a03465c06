// The conversions in a format of OpenCL C's printf.

#ifndef OCLC_PROGRAM_PRINTFFORMAT_H
#define OCLC_PROGRAM_PRINTFFORMAT_H

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace oclc {

/// %[flags][width][.precision][vN][length]specifier
struct PrintfConversion {
  /// From the percent sign to the precision, which C's printf understands.
  llvm::StringRef Prefix;
  unsigned Elements = 1;
  /// The size that the length modifier names, or 0.
  unsigned Size = 0;
  char Specifier = 0;

  bool isFloat() const {
    return llvm::StringRef("aAeEfFgG").contains(Specifier);
  }
  /// How many bits of an integer with \p ElementSize bytes are printed.
  unsigned integerBits(unsigned ElementSize) const;
};

/// Takes a conversion from the start of \p Text, which is a percent sign.
std::optional<PrintfConversion> takeConversion(llvm::StringRef &Text);

} // namespace oclc

#endif
