// What Options.td describes, and the texts that are made from it.

#ifndef OCLC_DRIVER_OPTIONTABLE_H
#define OCLC_DRIVER_OPTIONTABLE_H

#include "llvm/Option/OptTable.h"
#include "llvm/Option/Option.h"

namespace oclc {

enum OptionID {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

// The lower bits are LLVM's.
inline constexpr unsigned ForClang = 1 << 4;
inline constexpr unsigned InBuildOptions = 1 << 1;

class OptionTable : public llvm::opt::PrecomputedOptTable {
public:
  OptionTable();

  void printUsage(llvm::raw_ostream &OS) const;

  /// Prints the options, or the values of one, that \p Word may be the start
  /// of, one on each line.
  void printCompletions(llvm::StringRef Word, llvm::raw_ostream &OS) const;

  /// The values that an option takes, or none if it takes any.
  std::vector<std::string> valuesOf(OptionID ID) const;
};

} // namespace oclc

#endif
