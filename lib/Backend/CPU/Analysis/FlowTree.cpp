// An edge is "whole" for a node if the lanes that take it are all the lanes
// that entered the node. A child is Direct if all edges to it are whole, and
// Converged if all edges that pass it by are.

#include "Backend/CPU/Analysis/FlowTree.h"

#include "Program/Assert.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"

using namespace llvm;

namespace oclc {

FlowNode &FlowTree::addNode(BasicBlock &Block, FlowNode *Parent) {
  FlowNode &Node = Nodes.emplace_back();
  Node.Block = &Block;
  Node.Parent = Parent;
  if (Parent)
    Parent->Children.push_back(&Node);
  return Node;
}

FlowTree::FlowTree(Function &F) : Dominators(F), Loops(Dominators) {
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    FlowNode *Parent = nullptr;
    if (const DomTreeNode *Above = Dominators.getNode(Block)->getIDom()) {
      Parent = NodeOfBlock.lookup(Above->getBlock());
      for (const Loop *Left = Loops.getLoopFor(Above->getBlock());
           Left && !Left->contains(Block); Left = Left->getParentLoop())
        Parent = NodeOfBlock.lookup(Left->getHeader())->Parent;
    }
    if (Loops.isLoopHeader(Block)) {
      OCLC_ASSERT(Loops.getLoopFor(Block)->getLoopLatch(),
                  "a loop has one latch");
      Parent = &addNode(*Block, Parent);
      Parent->Repeats = Loops.getLoopFor(Block);
    }
    NodeOfBlock[Block] = &addNode(*Block, Parent);
    for (const BasicBlock *Next : successors(Block))
      OCLC_ASSERT(!NodeOfBlock.contains(Next) || isBackEdge(*Block, *Next),
                  "control flow is reducible");
  }

  SmallVector<const FlowNode *> Stack = {&root()};
  while (!Stack.empty()) {
    const FlowNode *Node = Stack.pop_back_val();
    if (!Node->Repeats)
      Order.push_back(Node->Block);
    append_range(Stack, reverse(Node->Children));
  }
}

const FlowNode &FlowTree::target(const BasicBlock &Block) const {
  return Loops.isLoopHeader(&Block) ? *node(Block).Parent : node(Block);
}

bool FlowTree::isBackEdge(const BasicBlock &From, const BasicBlock &To) const {
  return Loops.isLoopHeader(&To) && Loops.getLoopFor(&To)->contains(&From);
}

bool FlowTree::leavesDivergentLoop(const BasicBlock &From,
                                   const BasicBlock &To) const {
  for (const Loop *Left = Loops.getLoopFor(&From); Left && !Left->contains(&To);
       Left = Left->getParentLoop())
    if (!node(*Left->getHeader()).keepsMask())
      return true;
  return false;
}

bool FlowTree::isRunByAll(const BasicBlock &Block) const {
  for (const FlowNode *Node = &node(Block); Node; Node = Node->Parent)
    if (!Node->keepsMask())
      return false;
  return true;
}

namespace {
/// For each block that edges leave a node for, whether they are all whole. A
/// return is an edge to null.
using Departures = SmallMapVector<const BasicBlock *, bool, 4>;
} // namespace

static void addDeparture(Departures &To, const BasicBlock *Block, bool Whole) {
  To.try_emplace(Block, true).first->second &= Whole;
}

static bool allWhole(const Departures &Edges) {
  return all_of(Edges, [](const auto &Edge) { return Edge.second; });
}

bool FlowTree::classify(function_ref<bool(const BasicBlock &)> Diverges) {
  bool Changed = false;
  // A node comes after its parent in Nodes, so this visits children first.
  DenseMap<const FlowNode *, Departures> Leaving;
  for (FlowNode &Node : reverse(Nodes)) {
    Departures Pending;
    if (!Node.Repeats) {
      if (succ_empty(Node.Block))
        addDeparture(Pending, nullptr, true);
      // Nothing in a loop runs after its latch, so a back edge passes by
      // nothing.
      for (const BasicBlock *Next : successors(Node.Block))
        if (!isBackEdge(*Node.Block, *Next))
          addDeparture(Pending, Next, !Diverges(*Node.Block));
    }
    for (FlowNode *Child : Node.Children) {
      Departures FromChild = std::move(Leaving[Child]);
      Arrival How = Arrival::Partial;
      if (Node.Repeats && Child == Node.Children.front()) {
        if (allWhole(FromChild))
          How = Arrival::Direct;
      } else {
        bool IsDirect = Pending.lookup(Child->Block);
        Pending.erase(Child->Block);
        if (IsDirect || allWhole(Pending))
          How = IsDirect ? Arrival::Direct : Arrival::Converged;
      }
      Changed |= std::exchange(Child->How, How) != How;
      for (auto [Block, Whole] : FromChild)
        addDeparture(Pending, Block, Whole && Child->keepsMask());
    }
    Leaving[&Node] = std::move(Pending);
  }
  return Changed;
}

} // namespace oclc
