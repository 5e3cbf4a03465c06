// Inlines everything into a kernel, so that barriers, work-item queries and
// private arrays are all in one function. Only the library's `noinline`
// functions stay calls. Functions are flattened from the leaves up, and one
// that has several callers is simplified first, so that this is done once.

#include "Backend/Native/Inline.h"

#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/KernelDescription.h"
#include "Backend/Passes/PassRunner.h"
#include "Builtins/Link.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace oclc {

static constexpr size_t MaxInstructions = 1'000'000;
/// Marks a function that is still as the front end made it.
static constexpr StringLiteral Unsimplified = "oclc-unsimplified";

void allowInlining(Module &M) {
  for (Function &F : M) {
    if (F.isDeclaration() || F.getName().starts_with(RoutinePrefix))
      continue;
    F.removeFnAttr(Attribute::OptimizeNone);
    F.removeFnAttr(Attribute::NoInline);
    F.addFnAttr(Unsimplified);
    // To LLVM, `restrict` means that a barrier cannot change the memory.
    // Inlined, the promise would become metadata that is hard to take back.
    if (!isKernel(F))
      for (Argument &Parameter : F.args())
        Parameter.removeAttr(Attribute::NoAlias);
  }
}

static bool staysOutOfLine(const Function &F) {
  return F.isDeclaration() ||
         (F.hasFnAttribute(Attribute::NoInline) &&
          none_of(F.getFunctionType()->params(), IsaPred<TargetExtType>));
}

static SmallVector<CallInst *> directCalls(Function &F) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->getCalledFunction())
      Calls.push_back(Call);
  return Calls;
}

static Error flatten(Function &Root, PassRunner &Passes,
                     SmallPtrSetImpl<Function *> &Flattened) {
  if (!Flattened.insert(&Root).second)
    return Error::success();
  size_t Size = Root.getInstructionCount();
  for (CallInst *Call : directCalls(Root)) {
    Function &Callee = *Call->getCalledFunction();
    if (Callee.isDeclaration())
      continue;
    if (Error E = flatten(Callee, Passes, Flattened))
      return E;
    if (staysOutOfLine(Callee))
      continue;
    if (Callee.hasFnAttribute(Unsimplified) && !Callee.hasOneUse()) {
      Callee.removeFnAttr(Unsimplified);
      Passes.run(Callee, "sroa,early-cse,lower-expect,simplifycfg");
    }
    Size += Callee.getInstructionCount();
    if (Size > MaxInstructions)
      return errorAt(*Call, "function has more than " + Twine(MaxInstructions) +
                                " instructions once its calls are inlined");
    InlineFunctionInfo Info;
    InlineResult Result =
        InlineFunction(*Call, Info, /*MergeAttributes=*/false,
                       /*CalleeAAR=*/nullptr, /*InsertLifetime=*/false);
    if (!Result.isSuccess())
      return errorAt(*Call, "cannot inline '" + sourceNameOf(Callee) +
                                "': " + Result.getFailureReason());
  }
  return Error::success();
}

Error inlineCalls(Function &Root, PassRunner &Passes) {
  SmallPtrSet<Function *, 16> Flattened;
  return flatten(Root, Passes, Flattened);
}

} // namespace oclc
