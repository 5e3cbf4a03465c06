#include "Backend/SPIRV/SPIRVBackend.h"
#include "Backend/Passes/KernelDescription.h"
#include "Backend/Passes/PassRunner.h"
#include "Backend/SPIRV/Passes/Passes.h"
#include "Backend/SPIRV/Writer/ModuleWriter.h"
#include "Backend/Startup/Constructors.h"
#include "Program/KernelInfo.h"
#include "SPIRV/Tools.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

using namespace llvm;

namespace oclc {

/// A driver takes these two only as options of the build.
static Error checkOptions(const Module &M) {
  for (auto [Flag, Option] :
       {std::pair(DenormalsAreZeroFlag, "-cl-denorms-are-zero"),
        {CorrectRoundingFlag, "-cl-fp32-correctly-rounded-divide-sqrt"}})
    if (hasOption(M, Flag))
      return createStringError(Twine("SPIR-V cannot hold '") + Option +
                               "'; give it to clBuildProgram instead");
  return Error::success();
}

/// Beyond so many blocks in a function, nothing runs that is quadratic in them.
static constexpr unsigned ManyBlocks = 500;

static void simplify(Module &M) {
  PassRunner Passes;
  FunctionPassManager ForLarge, ForSmall;
  ForLarge.addPass(EarlyCSEPass());
  ForSmall.addPass(EarlyCSEPass());
  ForSmall.addPass(SimplifyCFGPass());
  for (Function &F : M)
    if (!F.isDeclaration())
      Passes.run(F, F.size() > ManyBlocks ? ForLarge : ForSmall);
}

static Error prepare(Module &M, unsigned OptLevel) {
  if (Error Failure = checkOptions(M))
    return Failure;
  // No driver has to run the initialiser that a module may name. An initial
  // value cannot name a variable that is declared later.
  if (Error Failure = lowerConstructors(M, [](const GlobalVariable &Variable) {
        return Variable.getAddressSpace() == GlobalSpace;
      }))
    return Failure;
  spirv::splitMultiplyAdds(M);
  // Even at -O0: drivers trace images and samplers to their definitions.
  spirv::promoteVariables(M);
  if (Error Failure = spirv::traceHandles(M))
    return Failure;
  // These two pay for themselves in writing and validating.
  if (OptLevel > 0)
    simplify(M);
  spirv::narrowPrintf(M);
  spirv::copyArguments(M);
  spirv::expandMemory(M);
  spirv::expandIntrinsics(M);
  if (Error Failure = spirv::legalizeTypes(M))
    return Failure;
  spirv::legalizeInitializers(M);
  // Last, since the steps above may add blocks.
  spirv::legalizeControlFlow(M);
  return Error::success();
}

static Expected<std::string> finish(ArrayRef<uint32_t> Words, OutputForm Form) {
  if (Error Complaint =
          spirv::validate(spirv::withoutBranches(Words, ManyBlocks)))
    return createStringError("cannot make valid SPIR-V of this program: " +
                             toString(std::move(Complaint)));
  if (Form == OutputForm::Assembly)
    return spirv::disassemble(Words);
  return std::string(reinterpret_cast<const char *>(Words.data()),
                     Words.size() * sizeof(uint32_t));
}

Expected<std::string> compileToSPIRV(Module &M, const BackendOptions &Common,
                                     const SPIRVOptions &Options) {
  if (Error Failure = prepare(M, Common.OptLevel))
    return Failure;
  if (Common.Output == OutputForm::Bitcode ||
      Common.Output == OutputForm::TextualIR) {
    std::string Bytes;
    raw_string_ostream OS(Bytes);
    if (Common.Output == OutputForm::Bitcode)
      WriteBitcodeToFile(M, OS);
    else
      OS << M;
    return Bytes;
  }
  Expected<std::vector<uint32_t>> Words =
      spirv::ModuleWriter(M, Options, Common.DebugInfo).write();
  if (!Words)
    return Words.takeError();
  return finish(*Words, Common.Output);
}

} // namespace oclc
