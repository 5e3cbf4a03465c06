// oclc-opt PASS... FILE: runs passes on LLVM IR and prints the result, for lit.

#include "Backend/Passes/CheckProgram.h"
#include "Backend/Passes/CheckRecursion.h"
#include "Backend/Passes/CloseProgram.h"
#include "Backend/Passes/GuardDivision.h"
#include "Backend/Passes/KernelDescription.h"
#include "Backend/SPIRV/Passes/Passes.h"
#include "Builtins/Link.h"
#include "CPUPasses.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace oclc;

static Error runPass(StringRef Wanted, Module &M) {
#define MODULE_PASS(Name, Run)                                                 \
  if (Wanted == Name) {                                                        \
    Run(M);                                                                    \
    return Error::success();                                                   \
  }
#define FALLIBLE_MODULE_PASS(Name, Run)                                        \
  if (Wanted == Name)                                                          \
    return Run(M);
#define FUNCTION_PASS(Name, Run)                                               \
  if (Wanted == Name) {                                                        \
    for (Function *F : kernelsOf(M))                                           \
      Run(*F);                                                                 \
    return Error::success();                                                   \
  }
#include "Backend/CPU/PassRegistry.def"
#include "Backend/Passes/PassRegistry.def"
#include "Backend/SPIRV/PassRegistry.def"
#include "Builtins/PassRegistry.def"
  return createStringError("unknown pass '" + Wanted + "'");
}

int main(int Count, char **Arguments) {
  InitLLVM Process(Count, Arguments);
  ExitOnError Check("oclc-opt: error: ");
  if (Count < 2)
    Check(createStringError("usage: oclc-opt PASS... FILE"));
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M =
      parseIRFile(Arguments[Count - 1], Problem, Context);
  if (!M) {
    Problem.print("oclc-opt", errs());
    return 1;
  }
  for (StringRef Pass : ArrayRef(Arguments + 1, Count - 2))
    Check(runPass(Pass.ltrim('-'), *M));
  outs() << *M;
  return verifyModule(*M, &errs());
}
