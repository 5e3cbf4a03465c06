#ifndef OCLC_BACKEND_NATIVE_CODEGEN_H
#define OCLC_BACKEND_NATIVE_CODEGEN_H

#include "Backend/BackendOptions.h"
#include "llvm/Support/Error.h"

#include <string>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace oclc {

/// \p M as an object file, assembly, or IR. \p SkippedPasses are named as for
/// llc.
llvm::Expected<std::string>
emitMachineCode(llvm::Module &M, llvm::TargetMachine &Machine, OutputForm Form,
                llvm::ArrayRef<llvm::StringLiteral> SkippedPasses = {});

} // namespace oclc

#endif
