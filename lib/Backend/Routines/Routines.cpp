// Routines are written with operations that need routines themselves, so
// replacing and linking take turns until nothing is left.

#include "Backend/Routines/Routines.h"

#include "Backend/Passes/Diagnostic.h"
#include "Backend/Routines/RoutineBuilder.h"
#include "Builtins/Link.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

static Error replaceOperations(Module &M, bool &Changed) {
  for (Function &F : M) {
    // For the least size, LLVM would call a library for shifts and for fmin.
    F.removeFnAttr(Attribute::MinSize);
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (!isa<BinaryOperator, CallInst, CastInst, FCmpInst, UnaryOperator>(I))
        continue;
      RoutineBuilder B(I);
      Value *New = replaceWideOperation(B, I);
      if (!New)
        New = replaceMathFunction(B, I);
      if (!B.Missing.empty())
        return errorAt(I, "the function '" + B.Missing + "' is not supported");
      if (!New)
        continue;
      I.replaceAllUsesWith(New);
      I.eraseFromParent();
      Changed = true;
    }
  }
  return Error::success();
}

Error useRoutines(Module &M) {
  for (bool Changed = true; std::exchange(Changed, false);) {
    if (Error E = replaceOperations(M, Changed))
      return E;
    if (Error E = Changed ? linkRoutines(M) : Error::success())
      return E;
  }
  for_each(M, moveQuadsAsPairs);
  for (GlobalObject &Object : M.global_objects())
    if (Object.getName().starts_with(RoutinePrefix) && !Object.isDeclaration())
      Object.setLinkage(GlobalValue::InternalLinkage);
  return Error::success();
}

} // namespace oclc
