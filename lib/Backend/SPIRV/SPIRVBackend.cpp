#include "Backend/SPIRV/SPIRVBackend.h"
#include "Backend/Passes/PassRunner.h"
#include "Backend/SPIRV/Passes/Passes.h"
#include "Backend/SPIRV/Writer/ModuleWriter.h"
#include "SPIRV/Tools.h"
#include "llvm/Bitcode/BitcodeWriter.h"

using namespace llvm;

namespace oclc {

static Error prepare(Module &M, unsigned OptLevel) {
  spirv::lowerConstructors(M);
  spirv::splitMultiplyAdds(M);
  // Even at -O0: drivers trace images and samplers to their definitions.
  spirv::promoteVariables(M);
  if (Error Failure = spirv::traceHandles(M))
    return Failure;
  // These two pay for themselves in writing and validating.
  if (OptLevel > 0)
    PassRunner().run(M, "function(early-cse,simplifycfg)");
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
  if (Error Complaint = spirv::validate(Words))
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
      spirv::ModuleWriter(M, Options.MaxMinorVersion, Common.DebugInfo).write();
  if (!Words)
    return Words.takeError();
  return finish(*Words, Common.Output);
}

} // namespace oclc
