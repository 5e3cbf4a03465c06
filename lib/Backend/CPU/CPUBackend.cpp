#include "Backend/CPU/CPUBackend.h"

#include "Backend/CPU/ModulePipeline.h"
#include "Backend/CPU/Parts.h"
#include "Backend/Native/Link.h"
#include "Backend/Passes/KernelDescription.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

static uint64_t globalVariableSize(const Module &M) {
  uint64_t Size = 0;
  for (const GlobalVariable &Variable : M.globals())
    if (Variable.getAddressSpace() == GlobalSpace &&
        !Variable.getName().starts_with("llvm."))
      Size += M.getDataLayout().getTypeAllocSize(Variable.getValueType());
  return Size;
}

Expected<CPUCode> compileForCPU(Module &M, StringRef Bitcode,
                                const BackendOptions &Common,
                                const CPUOptions &Options) {
  CPUCode Code;
  Code.GlobalVariableSize = globalVariableSize(M);
  for (Function &F : M)
    if (isKernel(F))
      Code.Kernels.push_back(describeKernel(F));
  for (GlobalObject &Object : M.global_objects())
    Object.setComdat(nullptr);

  bool IsBinary = Common.Output == OutputForm::Binary;
  std::vector<Part> Parts = {Code.Kernels};
  if (IsBinary)
    Parts = divideProgram(M, Code.Kernels);
  std::vector<CompiledModule> Compiled(Parts.size());
  if (Error E = forEachPart(M, Bitcode, Parts, [&](Module &Own, size_t Index) {
        return compileModule(Own, Parts[Index], Common, Options)
            .moveInto(Compiled[Index]);
      }))
    return E;

  Code.Features = std::move(Compiled.front().Features);
  std::vector<std::string> Objects;
  for (CompiledModule &Each : Compiled) {
    Code.Report += Each.Report;
    Objects.push_back(std::move(Each.Bytes));
  }
  if (!IsBinary)
    Code.Bytes = std::move(Objects.front());
  else if (Error E =
               linkSharedObject(Objects, {"-Bsymbolic"}).moveInto(Code.Bytes))
    return E;
  return Code;
}

} // namespace oclc
