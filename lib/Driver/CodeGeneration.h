// Hands a linked program to the target's back end.

#ifndef OCLC_DRIVER_CODEGENERATION_H
#define OCLC_DRIVER_CODEGENERATION_H

#include "Backend/CPU/Report/KernelReport.h"
#include "Driver/Options.h"

namespace oclc {

struct GeneratedCode {
  std::string Bytes;
  /// For a GPU.
  std::string Report;
  /// For a CPU.
  std::vector<KernelReport> Reports;
  /// For a standalone object.
  std::string Header;
};

/// Leaves \p M in an unspecified state.
llvm::Expected<GeneratedCode> generateCode(llvm::Module &M,
                                           const Options &Opts);

/// An object or a library, in the form that \p Opts asks for.
std::string writeLinkable(const llvm::Module &M, const Options &Opts);

} // namespace oclc

#endif
