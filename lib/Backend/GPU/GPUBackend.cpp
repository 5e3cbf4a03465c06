#include "Backend/GPU/GPUBackend.h"

#include "Backend/GPU/Stages.h"
#include "Backend/Native/CodeGen.h"
#include "Backend/Native/Inline.h"
#include "Backend/Native/Link.h"
#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/GuardConversions.h"
#include "Backend/Passes/KernelDescription.h"
#include "Backend/Passes/PassRunner.h"
#include "Backend/Startup/Constructors.h"
#include "Builtins/Link.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace oclc {
namespace {

class GPUCompiler {
public:
  GPUCompiler(Module &M, const BackendOptions &Common, Vendor Maker,
              TargetMachine &Machine)
      : M(M), Common(Common), Maker(Maker), IsNVIDIA(Maker == Vendor::NVIDIA),
        Machine(Machine) {}

  Expected<GPUCode> run() {
    for (const Function &F : make_filter_range(M, isKernel))
      Kernels.push_back(describeKernel(F));
    // PTX has no way to name a variable before its definition.
    if (Error E = lowerConstructors(
            M, [&](const GlobalVariable &) { return IsNVIDIA; }))
      return E;
    allowInlining(M);
    // These two deal in calls of the library, so they come before it is linked.
    if (Error E = lowerPrintf())
      return E;
    lowerMathOperations(M);
    if (Error E = linkLibrary())
      return E;
    for (KernelInfo &Kernel : Kernels) {
      Kernel.LocalMemorySize += allocateScratch(functionOf(Kernel));
      if (Error E = checkKernel(functionOf(Kernel), Kernel))
        return E;
    }
    if (!Common.DebugInfo)
      StripDebugInfo(M);
    else if (IsNVIDIA)
      nvidia::keepOnlyLines(M);
    retarget();
    optimizeForGPU(M, Maker, Machine, Common.OptLevel);
    if (IsNVIDIA) {
      nvidia::padInitializers(M);
      nvidia::nameSymbols(M);
      for (const KernelInfo &Kernel : Kernels) {
        if (Error E = nvidia::checkPrivateSize(functionOf(Kernel)))
          return E;
        nvidia::offerRegisters(functionOf(Kernel));
      }
    }
    return emit();
  }

private:
  Function &functionOf(const KernelInfo &Kernel) {
    return *M.getFunction(Kernel.Name);
  }

  Error lowerPrintf() {
    if (!M.getFunction("printf"))
      return Error::success();
    if (Error E = inlineForPrintf(M, Neutral))
      return E;
    for (CallInst *Call : callsTo(M, "printf"))
      if (StringRef Format;
          !getConstantStringInfo(Call->getArgOperand(0), Format))
        return errorAt(*Call, "on a GPU, the format of printf must be known "
                              "when the program is compiled");
    if (!IsNVIDIA)
      return amd::lowerPrintf(M, Machine);
    nvidia::lowerPrintf(M);
    return Error::success();
  }

  Error linkLibrary() {
    if (Error E = linkBuiltins(M, IsNVIDIA ? BuiltinTarget::NVIDIA
                                           : BuiltinTarget::AMD))
      return E;
    guardConversions(M);
    for (CallInst *Call : callsTo(M, "__oclc_compute_capability"))
      replaceInstruction(
          *Call, ConstantInt::get(Call->getType(),
                                  computeCapability(Machine.getTargetCPU())));
    // The library asks for small code. Here a call costs registers, and the
    // loops over a sub-group's lanes should be unrolled.
    for (Function &F : M) {
      if (isFromProgram(F) || F.getName().starts_with(RoutinePrefix) ||
          F.hasFnAttribute(Attribute::Cold))
        continue;
      F.removeFnAttr(Attribute::NoInline);
      for (BasicBlock &Block : F)
        Block.getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);
    }
    chooseCalls(M, Neutral);
    if (Error E = inlineCalls(kernelsOf(M), Neutral))
      return E;
    Neutral.run(M, "globaldce");
    return Error::success();
  }

  Error checkKernel(const Function &F, const KernelInfo &Kernel) {
    constexpr uint64_t MaxGroupSize = 1024;
    if (auto [X, Y, Z] = Kernel.RequiredGroupSize;
        SaturatingMultiply(X * Y, Z) > MaxGroupSize)
      return errorAt(F, formatv("kernel '{}' requires work-groups of {}x{}x{}, "
                                "and GPUs allow {} work-items",
                                Kernel.Name, X, Y, Z, MaxGroupSize));
    bool IsWide = !IsNVIDIA && Machine.getMCSubtargetInfo()->checkFeatures(
                                   "+wavefrontsize64");
    if (uint32_t Size = Kernel.RequiredSubGroupSize, Own = IsWide ? 64 : 32;
        Size && Size != Own)
      return errorAt(F,
                     formatv("kernel '{}' requires sub-groups of {} "
                             "work-items, and those of {} have {}",
                             Kernel.Name, Size, Machine.getTargetCPU(), Own));
    return IsNVIDIA ? nvidia::checkKernel(F, Kernel)
                    : amd::checkKernel(F, Kernel, Machine);
  }

  void retarget() {
    retargetForGPU(M, Maker);
    M.setTargetTriple(Machine.getTargetTriple());
    M.setDataLayout(Machine.createDataLayout());
    if (!IsNVIDIA)
      M.addModuleFlag(Module::Error, "amdhsa_code_object_version", 500);
    if (hasOption(M, DenormalsAreZeroFlag))
      for (Function &F : M)
        if (!F.isDeclaration())
          F.addFnAttr("denormal-fp-math-f32", "preserve-sign");
    (IsNVIDIA ? nvidia::declareSamplers : amd::declareSamplers)(M);
    for (const KernelInfo &Kernel : Kernels)
      (IsNVIDIA ? nvidia::declareKernel
                : amd::declareKernel)(functionOf(Kernel), Kernel);
  }

  Expected<std::string> report() {
    if (!IsNVIDIA) {
      Expected<std::string> Object = emitMachineCode(
          *CloneModule(M), Machine, OutputForm::Binary, passesToSkip(M));
      return Object ? amd::reportCosts(*Object) : Object.takeError();
    }
    std::string Text;
    for (const KernelInfo &Kernel : Kernels)
      Text += nvidia::reportCosts(functionOf(Kernel), Kernel);
    return Text;
  }

  Expected<GPUCode> emit() {
    GPUCode Code;
    if (Common.Report)
      if (Error E = report().moveInto(Code.Report))
        return E;
    bool IsBinary = Common.Output == OutputForm::Binary;
    Expected<std::string> Output = emitMachineCode(
        M, Machine, IsBinary && IsNVIDIA ? OutputForm::Assembly : Common.Output,
        passesToSkip(M));
    if (Output && IsBinary && !IsNVIDIA)
      Output = linkSharedObject({*Output});
    if (Error E = std::move(Output).moveInto(Code.Bytes))
      return E;
    return Code;
  }

  Module &M;
  const BackendOptions &Common;
  Vendor Maker;
  bool IsNVIDIA;
  TargetMachine &Machine;
  /// For passes that run while the module is still SPIR.
  PassRunner Neutral;
  std::vector<KernelInfo> Kernels;
};

} // namespace

Expected<GPUCode> compileForGPU(Module &M, const BackendOptions &Common,
                                const GPUOptions &Options) {
  auto Machine = createGPUMachine(Options, Common.OptLevel);
  if (!Machine)
    return Machine.takeError();
  return GPUCompiler(M, Common, Options.Maker, **Machine).run();
}

} // namespace oclc
