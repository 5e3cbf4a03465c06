// What is particular to code objects for ROCm's OpenCL.

#include "Backend/GPU/Stages.h"

#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/PassRunner.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace oclc::amd {

Error checkKernel(const Function &F, const KernelInfo &Kernel,
                  const TargetMachine &Machine) {
  if (Machine.getMCSubtargetInfo()->checkFeatures("+image-insts"))
    return Error::success();
  for (const KernelArgument &Argument : Kernel.Arguments)
    if (Argument.Kind == ArgumentKind::Image)
      return errorAt(F, "kernel '" + Kernel.Name + "' takes an image, and " +
                            Machine.getTargetCPU() + " has no images");
  return Error::success();
}

void declareKernel(Function &F, const KernelInfo &Kernel) {
  F.setVisibility(GlobalValue::ProtectedVisibility);
  // ROCm's OpenCL launches no larger groups unless a kernel requires them, and
  // a smaller limit leaves more registers to each work-item.
  constexpr uint64_t DefaultLimit = 256;
  auto [X, Y, Z] = Kernel.RequiredGroupSize;
  uint64_t Size = X * Y * Z;
  F.addFnAttr(
      "amdgpu-flat-work-group-size",
      formatv("{},{}", Size ? Size : 1, Size ? Size : DefaultLimit).str());
}

/// The library tells the bits of a sampler from the address of a descriptor.
void declareSamplers(Module &M) {
  for (CallInst *Call : callsTo(M, "__translate_sampler_initializer"))
    replaceInstruction(*Call, IRBuilder<>(Call).CreateZExt(
                                  Call->getArgOperand(0), Call->getType()));
}

} // namespace oclc::amd
