// The output of --report for a CPU.

#ifndef OCLC_DRIVER_REPORTPRINTER_H
#define OCLC_DRIVER_REPORTPRINTER_H

#include "Backend/CPU/Report/KernelReport.h"
#include "Driver/ErrorPrinter.h"

namespace oclc {

/// Remarks are in Clang's form, with their source lines.
std::string reportAsText(llvm::ArrayRef<KernelReport> Kernels,
                         SourceReader ReadSource);
std::string reportAsJSON(llvm::ArrayRef<KernelReport> Kernels);

} // namespace oclc

#endif
