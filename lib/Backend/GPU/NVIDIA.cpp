// What is particular to PTX for NVIDIA's OpenCL driver.

#include "Backend/GPU/Stages.h"

#include "Backend/Passes/Diagnostic.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace oclc::nvidia {

void declareKernel(Function &F, const KernelInfo &Kernel) {
  // An indirect branch takes longer than several comparisons.
  F.addFnAttr("no-jump-tables", "true");
  auto [X, Y, Z] = Kernel.RequiredGroupSize;
  if (X)
    F.addFnAttr("nvvm.reqntid", formatv("{},{},{}", X, Y, Z).str());

  IRBuilder<> B(F.getContext());
  for (auto [Index, Argument] : enumerate(Kernel.Arguments)) {
    StringRef Kind = Argument.Kind == ArgumentKind::Sampler ? "sampler"
                     : Argument.Kind != ArgumentKind::Image ? ""
                     : Argument.Access == AccessQualifier::ReadOnly
                         ? "rdoimage"
                         : "wroimage";
    if (Kind.empty())
      continue;
    F.getParent()
        ->getOrInsertNamedMetadata("nvvm.annotations")
        ->addOperand(MDNode::get(F.getContext(),
                                 {ValueAsMetadata::get(&F),
                                  MDString::get(F.getContext(), Kind),
                                  ValueAsMetadata::get(B.getInt32(Index))}));
  }
}

/// The initialiser of a `.samplerref` for the CLK_ bits of a sampler.
static std::string describeSampler(uint64_t Bits) {
  constexpr StringLiteral Modes[] = {"clamp_to_edge", // CLK_ADDRESS_NONE
                                     "clamp_to_edge", "clamp_to_border", "wrap",
                                     "mirror"};
  return formatv("addr_mode_0 = {0}, addr_mode_1 = {0}, addr_mode_2 = {0}, "
                 "filter_mode = {1}{2}",
                 Modes[(Bits >> 1 & 7) % std::size(Modes)],
                 Bits & 0x20 ? "linear" : "nearest",
                 Bits & 1 ? "" : ", force_unnormalized_coords = 1");
}

void declareSamplers(Module &M) {
  SmallSet<uint64_t, 4> Declared;
  for (CallInst *Call : callsTo(M, "__translate_sampler_initializer")) {
    uint64_t Bits = cast<ConstantInt>(Call->getArgOperand(0))->getZExtValue();
    std::string Name = "$sampler" + utostr(Bits);
    if (Declared.insert(Bits).second)
      M.appendModuleInlineAsm(".global .samplerref " + Name + " = { " +
                              describeSampler(Bits) + " };");
    CallInst *Handle = IRBuilder<>(Call).CreateCall(
        InlineAsm::get(FunctionType::get(Call->getType(), false),
                       "mov.u64 $0, $" + Name + ";", "=l", false));
    Handle->setDoesNotAccessMemory();
    Handle->setDoesNotThrow();
    replaceInstruction(*Call, Handle);
  }
}

Error checkKernel(const Function &F, const KernelInfo &Kernel) {
  if (!isASCII(Kernel.Name))
    return errorAt(F, "the name of kernel '" + Kernel.Name +
                          "' is not ASCII, which PTX requires");
  constexpr uint64_t Limit = 48 << 10;
  if (Kernel.LocalMemorySize <= Limit)
    return Error::success();
  return errorAt(F, formatv("kernel '{}' needs {} bytes of local memory, and "
                            "NVIDIA GPUs allow {}",
                            Kernel.Name, Kernel.LocalMemorySize, Limit));
}

} // namespace oclc::nvidia
