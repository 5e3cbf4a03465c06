// The kernels of one module, from the front end's form to machine code.

#ifndef OCLC_BACKEND_CPU_MODULEPIPELINE_H
#define OCLC_BACKEND_CPU_MODULEPIPELINE_H

#include "Backend/CPU/CPUBackend.h"
#include "llvm/ADT/ArrayRef.h"

namespace oclc {

struct CompiledModule {
  /// An object file, assembly or LLVM IR.
  std::string Bytes;
  std::vector<std::string> Features;
  std::string Report;
};

/// Compiles \p Kernels and fills in their Code. Other kernels of \p M are
/// dropped. Only variables in a comdat stay visible to the linker.
llvm::Expected<CompiledModule>
compileModule(llvm::Module &M, llvm::MutableArrayRef<KernelInfo> Kernels,
              const BackendOptions &Common, const CPUOptions &Options);

} // namespace oclc

#endif
