// What is particular to PTX for NVIDIA's OpenCL driver.

#include "Backend/GPU/Stages.h"

#include "Backend/Passes/Diagnostic.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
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

/// Any more than `.loc` directives would mark the PTX as `debug`, and the
/// driver would not optimise it.
void keepOnlyLines(Module &M) {
  stripNonLineTableDebugInfo(M);
  DebugInfoFinder Found;
  Found.processModule(M);
  if (Found.compile_unit_count() == 0)
    return;
  M.getOrInsertNamedMetadata("llvm.dbg.cu")->clearOperands();
  DIBuilder Builder(M);
  const DICompileUnit &First = **Found.compile_units().begin();
  DICompileUnit *Unit = Builder.createCompileUnit(
      First.getSourceLanguage(), First.getFile(), "", /*isOptimized=*/true, "",
      0, "", DICompileUnit::DebugDirectivesOnly);
  for (DISubprogram *Subprogram : Found.subprograms())
    if (Subprogram->isDefinition())
      Subprogram->replaceUnit(Unit);
  Builder.finalize();
}

static Error checkSize(const Function &F, uint64_t Size, uint64_t Limit,
                       StringRef What) {
  if (Size <= Limit)
    return Error::success();
  return errorAt(F, formatv("kernel '{}' needs {} bytes {}, and NVIDIA GPUs "
                            "allow {}",
                            F.getName(), Size, What, Limit));
}

Error checkKernel(const Function &F, const KernelInfo &Kernel) {
  if (!isASCII(Kernel.Name) ||
      is_contained({"_", "$", "WARP_SZ", "vprintf"}, Kernel.Name))
    return errorAt(F, "PTX does not allow a kernel to be named '" +
                          Kernel.Name + "'");
  return joinErrors(
      checkSize(F, Kernel.LocalMemorySize, 48 << 10, "of local memory"),
      checkSize(F, Kernel.ArgumentBlockSize, 4352, "for its arguments"));
}

static uint64_t stackSize(const Function &F,
                          DenseMap<const Function *, uint64_t> &Known) {
  if (auto Found = Known.find(&F); Found != Known.end())
    return Found->second;
  uint64_t Own = 0, Deepest = 0;
  for (const Instruction &I : instructions(F))
    if (const auto *Variable = dyn_cast<AllocaInst>(&I))
      Own += Variable->getAllocationSize(F.getDataLayout())->getFixedValue();
    else if (const auto *Call = dyn_cast<CallInst>(&I);
             Call && Call->getCalledFunction())
      Deepest = std::max(Deepest, stackSize(*Call->getCalledFunction(), Known));
  return Known[&F] = Own + Deepest;
}

uint64_t privateSize(const Function &F) {
  DenseMap<const Function *, uint64_t> Known;
  return stackSize(F, Known);
}

Error checkPrivateSize(const Function &F) {
  return checkSize(F, privateSize(F), 512 << 10, "of private memory");
}

/// PTX has one scope for its own names, the program's and those that LLVM makes
/// for parameters, and allows few characters in them.
void nameSymbols(Module &M) {
  if (Function *Print = M.getFunction("__oclc_vprintf"))
    Print->setName("vprintf");
  for (auto [Index, Symbol] : enumerate(M.global_values())) {
    if (!Symbol.hasLocalLinkage())
      continue;
    std::string Name = formatv("${}_{}", Index, Symbol.getName());
    std::replace_if(Name.begin() + 1, Name.end(), std::not_fn(isAlnum), '_');
    Symbol.setName(Name);
  }
}

} // namespace oclc::nvidia
