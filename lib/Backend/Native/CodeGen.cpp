#include "Backend/Native/CodeGen.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace oclc {

Expected<std::string> emitMachineCode(Module &M, TargetMachine &Machine,
                                      OutputForm Form) {
  SmallString<0> Bytes;
  raw_svector_ostream OS(Bytes);
  if (Form == OutputForm::Bitcode || Form == OutputForm::TextualIR) {
    if (verifyModule(M, &OS))
      return createStringError("internal error: invalid IR: " + Bytes);
    if (Form == OutputForm::Bitcode)
      WriteBitcodeToFile(M, OS);
    else
      OS << M;
    return std::string(Bytes);
  }

  TargetLibraryInfoImpl Library(M.getTargetTriple());
  Library.disableAllFunctions();
  legacy::PassManager Passes;
  Passes.add(new TargetLibraryInfoWrapperPass(Library));
  Passes.add(
      createTargetTransformInfoWrapperPass(Machine.getTargetIRAnalysis()));
  if (Machine.addPassesToEmitFile(Passes, OS, nullptr,
                                  Form == OutputForm::Assembly
                                      ? CodeGenFileType::AssemblyFile
                                      : CodeGenFileType::ObjectFile))
    return createStringError("this target cannot write such a file");
  Passes.run(M);
  return std::string(Bytes);
}

} // namespace oclc
