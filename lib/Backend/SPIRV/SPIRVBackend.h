// SPIR-V for any OpenCL driver, written directly from an LLVM module.

#ifndef OCLC_BACKEND_SPIRV_SPIRVBACKEND_H
#define OCLC_BACKEND_SPIRV_SPIRVBACKEND_H

#include "Backend/BackendOptions.h"
#include "Backend/TargetDevice.h"
#include "llvm/Support/Error.h"

#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace oclc {

struct SPIRVOptions {
  static constexpr unsigned NewestMinorVersion = 6;

  /// The N of --spirv-version=1.N: the newest version that may be declared.
  unsigned MaxMinorVersion = NewestMinorVersion;
  /// Each of these must be able to run the module.
  std::vector<TargetDevice> Devices;
};

/// Compiles an unoptimised `spir` or `spir64` module without the builtin
/// library to a validated binary, assembly or LLVM IR, as \p Common asks.
/// Leaves \p M in an unspecified state.
llvm::Expected<std::string> compileToSPIRV(llvm::Module &M,
                                           const BackendOptions &Common,
                                           const SPIRVOptions &Options);

} // namespace oclc

#endif
