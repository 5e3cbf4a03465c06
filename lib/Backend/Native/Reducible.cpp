#include "Backend/Native/Reducible.h"

#include "Backend/Passes/PassRunner.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace oclc {

bool isIrreducible(Function &F) {
  ReversePostOrderTraversal<Function *> Order(&F);
  return containsIrreducibleCFG<BasicBlock *>(Order,
                                              LoopInfo(DominatorTree(F)));
}

void fixIrreducible(Function &F, PassRunner &Passes) {
  Passes.run(F, "unreachableblockelim");
  // fix-irreducible loses a phi's value if one branch goes both to the header
  // of a cycle and to another of its entries. No split edge does that.
  if (isIrreducible(F))
    Passes.run(F, "lower-switch,unreachableblockelim,break-crit-edges,"
                  "fix-irreducible");
}

void makeReducible(Function &F, PassRunner &Passes) {
  Passes.run(F, "lower-switch");
  fixIrreducible(F, Passes);
}

} // namespace oclc
