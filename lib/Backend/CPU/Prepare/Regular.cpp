// Runs the passes that spare gathers and scatters, in their order.

#include "Backend/CPU/Prepare/Prepare.h"

#include "Backend/Native/Reducible.h"
#include "Backend/Passes/PassRunner.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace oclc {

void normalizeControlFlow(Function &F, PassRunner &Passes) {
  // A phi whose value has since been hoisted out of its loop hides its shape.
  for (BasicBlock &Block : F)
    for (PHINode &Phi : make_early_inc_range(Block.phis()))
      if (all_equal(Phi.operand_values()) && Phi.getOperand(0) != &Phi) {
        Phi.replaceAllUsesWith(Phi.getOperand(0));
        Phi.eraseFromParent();
      }
  joinCases(Verified(F));
  makeReducible(F, Passes);
  Passes.run(F, "loop-simplify,lcssa");
}

void makeAddressesRegular(Function &F, unsigned Width, Shortcuts &Allowed,
                          PassRunner &Passes) {
  if (Allowed.allows(Shortcut::NarrowIndices) &&
      makeAddressesDirect(Verified(F), Width)) {
    narrowIntegers(Verified(F));
    Passes.run(F, "instsimplify,early-cse,adce,loop-mssa(licm)");
    normalizeControlFlow(F, Passes);
  }
  if (unrollWalkingLoops(Verified(F), Width, Allowed)) {
    Passes.run(F, "early-cse,simplifycfg");
    normalizeControlFlow(F, Passes);
  }
  combineAccesses(Verified(F), Width, Allowed);
}

} // namespace oclc
