// A function's control flow as a tree that SIMD code can run in order.
//
// A node is a block followed by the blocks that it dominates, or a loop
// followed by the blocks that it exits to. Children stand in topological order,
// so when a node's turn comes, every lane that will reach it has done so.
//
// The function must be reducible, in loop-simplify form, and free of
// unreachable blocks. For SIMD code it must also be in LCSSA form, and free of
// switches.

#ifndef OCLC_BACKEND_CPU_ANALYSIS_FLOWTREE_H
#define OCLC_BACKEND_CPU_ANALYSIS_FLOWTREE_H

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

#include <deque>

namespace oclc {

/// How the lanes that run a node's parent get to the node.
enum class Arrival {
  /// All or none of them, over a single edge.
  Direct,
  /// All or none of them, but they may part on the way.
  Converged,
  /// Any of them.
  Partial,
};

struct FlowNode {
  /// For a loop, its header.
  llvm::BasicBlock *Block = nullptr;
  /// Set for a loop. Its first child is one iteration, which is Direct if all
  /// lanes leave together and Partial otherwise.
  const llvm::Loop *Repeats = nullptr;
  FlowNode *Parent = nullptr;
  llvm::SmallVector<FlowNode *, 2> Children;
  Arrival How = Arrival::Direct;

  bool keepsMask() const { return How != Arrival::Partial; }
};

class FlowTree {
public:
  explicit FlowTree(llvm::Function &F);

  /// Sets each node's Arrival. Returns whether any changed.
  bool classify(llvm::function_ref<bool(const llvm::BasicBlock &)> Diverges);

  const FlowNode &root() const { return Nodes.front(); }
  /// Where an edge to \p Block leads, unless it is a back edge.
  const FlowNode &target(const llvm::BasicBlock &Block) const;
  /// The node that runs the instructions of \p Block.
  const FlowNode &node(const llvm::BasicBlock &Block) const {
    return *NodeOfBlock.lookup(&Block);
  }
  /// The blocks in the order in which SIMD code runs them.
  llvm::ArrayRef<llvm::BasicBlock *> order() const { return Order; }
  const llvm::LoopInfo &loops() const { return Loops; }

  bool isBackEdge(const llvm::BasicBlock &From,
                  const llvm::BasicBlock &To) const;
  /// Whether lanes may take this edge in different iterations of a loop.
  bool leavesDivergentLoop(const llvm::BasicBlock &From,
                           const llvm::BasicBlock &To) const;
  /// Whether all lanes of the function run \p Block together.
  bool isRunByAll(const llvm::BasicBlock &Block) const;

private:
  FlowNode &addNode(llvm::BasicBlock &Block, FlowNode *Parent);

  llvm::DominatorTree Dominators;
  llvm::LoopInfo Loops;
  std::deque<FlowNode> Nodes;
  llvm::DenseMap<const llvm::BasicBlock *, FlowNode *> NodeOfBlock;
  llvm::SmallVector<llvm::BasicBlock *> Order;
};

} // namespace oclc

#endif
