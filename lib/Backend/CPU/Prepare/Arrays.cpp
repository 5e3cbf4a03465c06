#include "Backend/CPU/Prepare/Prepare.h"

#include "Backend/CPU/Lower/Lower.h"
#include "Backend/Passes/PassRunner.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace oclc {

void promoteArrays(Function &F, PassRunner &Passes) {
  narrowIntegers(Verified(F));
  Passes.run(F, "dce,expand-reductions,loop(loop-rotate)");
  bool Unrolled = unrollSmallLoops(Verified(F));
  if (any_of(instructions(F), IsaPred<AllocaInst>)) {
    // Only constant indices let SROA split an array.
    Passes.run(F, Unrolled ? "early-cse,simplifycfg,sroa" : "sroa");
    forwardConstantCopies(Verified(F));
  }
  expandMemoryIntrinsics(Verified(F));
}

} // namespace oclc
