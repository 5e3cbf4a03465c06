// LLVM makes a cycle with several entries reducible one level at a time, which
// takes quadratic time and space for a generated state machine. Here all edges
// that enter such a component, or go back within it, pass through one switch:
//
//   A: ... br B   =>   A: ... state = b; br D     D: switch state [a: A, b: B]
//
// What is left of the component has no cycle, so that is a single loop. It
// swallows the ordinary loops in the component, so a few `goto`s are left
// alone.

#include "Backend/Passes/StateMachines.h"

#include "Backend/Passes/PassRunner.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace oclc {

/// Each is an operand of a terminator.
using Edges = SmallVector<Use *, 0>;

static constexpr unsigned FewJumps = 32;

/// For each component with many jumps into the middle of a cycle, the edges
/// that enter it or go back.
static SmallVector<Edges> findStateMachines(Function &F) {
  DenseMap<BasicBlock *, unsigned> Position;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    Position.try_emplace(Block, Position.size());
  DominatorTree Dominators(F);
  SmallVector<Edges> Machines;
  for (auto Component = scc_begin(&F); !Component.isAtEnd(); ++Component) {
    if (Component->size() <= FewJumps)
      continue;
    DenseSet<BasicBlock *> Inside(Component->begin(), Component->end());
    Edges Found;
    unsigned Jumps = 0;
    for (BasicBlock *To : *Component)
      for (Use &Edge : To->uses()) {
        auto *Branch = dyn_cast<Instruction>(Edge.getUser());
        if (!Branch)
          continue;
        BasicBlock *From = Branch->getParent();
        bool GoesBack = Position[From] >= Position[To];
        Jumps += GoesBack && !Dominators.dominates(To, From);
        if (GoesBack || !Inside.contains(From))
          Found.push_back(&Edge);
      }
    if (Jumps > FewJumps)
      Machines.push_back(std::move(Found));
  }
  return Machines;
}

static void dispatch(Function &F, const Edges &Machine) {
  IRBuilder<> B(&F.getEntryBlock().front());
  Value *State = B.CreateAlloca(B.getInt32Ty());
  BasicBlock *Header = BasicBlock::Create(F.getContext(), "", &F);
  B.SetInsertPoint(Header);
  SwitchInst *Choice = B.CreateSwitch(B.CreateLoad(B.getInt32Ty(), State),
                                      cast<BasicBlock>(Machine.front()->get()));
  DenseMap<Value *, BasicBlock *> Setters;
  for (Use *Edge : Machine) {
    BasicBlock *&Setter = Setters[Edge->get()];
    if (!Setter) {
      ConstantInt *Number = B.getInt32(Setters.size());
      if (Edge->get() != Choice->getDefaultDest())
        Choice->addCase(Number, cast<BasicBlock>(Edge->get()));
      Setter = BasicBlock::Create(F.getContext(), "", &F);
      B.SetInsertPoint(Setter);
      B.CreateStore(Number, State);
      B.CreateBr(Header);
    }
    Edge->set(Setter);
  }
}

void loopStateMachines(Function &F) {
  if (F.size() <= FewJumps || findStateMachines(F).empty())
    return;
  // Definitions will no longer dominate their uses. This also splits edges.
  PassRunner().run(F, "reg2mem");
  for (const Edges &Machine : findStateMachines(F))
    dispatch(F, Machine);
}

} // namespace oclc
