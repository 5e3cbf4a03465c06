#include "Backend/Native/Reducible.h"

#include "Backend/Passes/PassRunner.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace oclc {

void makeReducible(Function &F, PassRunner &Passes) {
  Passes.run(F, "lower-switch,unreachableblockelim");
  ReversePostOrderTraversal<Function *> Order(&F);
  // fix-irreducible loses a phi's value if one branch goes both to the header
  // of a cycle and to another of its entries. No split edge does that.
  if (containsIrreducibleCFG<BasicBlock *>(Order, LoopInfo(DominatorTree(F))))
    Passes.run(F, "break-crit-edges,fix-irreducible");
}

} // namespace oclc
