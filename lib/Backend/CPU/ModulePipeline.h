// The kernels of one module, from the front end's form to machine code.

#ifndef OCLC_BACKEND_CPU_MODULEPIPELINE_H
#define OCLC_BACKEND_CPU_MODULEPIPELINE_H

#include "Backend/CPU/Processor.h"
#include "llvm/ADT/ArrayRef.h"

namespace oclc {

struct CompiledModule {
  /// An object file, assembly or LLVM IR.
  std::string Bytes;
  /// One for each kernel.
  std::vector<KernelCode> Forms;
  std::vector<KernelReport> Reports;
};

/// Compiles one form of each of \p Kernels. Other kernels of \p M are
/// dropped. Only variables in a comdat stay visible to the linker.
llvm::Expected<CompiledModule> compileModule(llvm::Module &M,
                                             llvm::ArrayRef<KernelInfo> Kernels,
                                             const BackendOptions &Common,
                                             const CPUOptions &Options,
                                             const Processor &CPU);

} // namespace oclc

#endif
