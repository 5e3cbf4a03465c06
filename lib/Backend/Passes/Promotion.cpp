// What LLVM's mem2reg does, without its walk over the function for each
// variable, which is quadratic in a generated kernel.
//
// This is Cytron's construction: phis on the iterated dominance frontier of the
// stores, then one walk down the dominator tree. In place of liveness, a
// variable has a scope: a block that dominates all its accesses and overwrites
// it first. Only blocks below that one can need a phi. Spare phis are removed
// at the end.

#include "Backend/Passes/Promotion.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace oclc {
namespace {

class Promoter {
public:
  explicit Promoter(Function &F) : F(F), Dominators(F) {
    Dominators.updateDFSNumbers();
  }

  void run() {
    findFrontiers();
    SmallVector<AllocaInst *> Variables;
    for (Instruction &I : F.getEntryBlock())
      if (auto *Variable = dyn_cast<AllocaInst>(&I);
          Variable && isAllocaPromotable(Variable))
        Variables.push_back(Variable);
    for (AllocaInst *Variable : Variables) {
      Current[Variable] = UndefValue::get(Variable->getAllocatedType());
      placePhis(*Variable);
    }
    rename();
    for (AllocaInst *Variable : Variables)
      eraseWithUsers(*Variable);
    removeDeadPhis();
    removeTrivialPhis();
  }

private:
  void findFrontiers() {
    for (BasicBlock &Join : F) {
      DomTreeNode *Above = Dominators[&Join]->getIDom();
      for (BasicBlock *From : predecessors(&Join))
        for (DomTreeNode *Node = Dominators[From]; Node != Above;
             Node = Node->getIDom()) {
          SmallVector<BasicBlock *, 2> &Frontier = Frontiers[Node->getBlock()];
          if (!Frontier.empty() && Frontier.back() == &Join)
            break;
          Frontier.push_back(&Join);
        }
    }
  }

  /// The block of an access that comes before all of \p Accesses and is no
  /// load.
  BasicBlock *scopeOf(ArrayRef<Instruction *> Accesses) const {
    Instruction *First = *min_element(Accesses, [&](auto *A, auto *B) {
      return A->getParent() == B->getParent()
                 ? A->comesBefore(B)
                 : Dominators[A->getParent()]->getDFSNumIn() <
                       Dominators[B->getParent()]->getDFSNumIn();
    });
    bool Fits = !isa<LoadInst>(First) && all_of(Accesses, [&](Instruction *I) {
      return Dominators.dominates(First->getParent(), I->getParent());
    });
    return Fits ? First->getParent() : nullptr;
  }

  void placePhis(AllocaInst &Variable) {
    SmallVector<Instruction *> Accesses, Starts;
    SmallVector<BasicBlock *> Pending;
    for (User *U : Variable.users()) {
      auto *I = cast<Instruction>(U);
      if (isa<LoadInst, StoreInst>(I))
        Accesses.push_back(I);
      else if (startsLifetime(*I))
        Starts.push_back(I);
      if (isa<StoreInst>(I))
        Pending.push_back(I->getParent());
    }
    if (Pending.empty())
      return;
    BasicBlock *Scope = scopeOf(Accesses);
    if (!Scope) {
      append_range(Accesses, Starts);
      Scope = scopeOf(Accesses);
    }

    SmallPtrSet<BasicBlock *, 8> HasPhi;
    while (!Pending.empty())
      if (auto Found = Frontiers.find(Pending.pop_back_val());
          Found != Frontiers.end())
        for (BasicBlock *Join : Found->second)
          if ((!Scope || Dominators.properlyDominates(Scope, Join)) &&
              HasPhi.insert(Join).second) {
            Phis[Join].emplace_back(
                PHINode::Create(Variable.getAllocatedType(), 2), &Variable);
            Pending.push_back(Join);
          }
  }

  static bool startsLifetime(const Instruction &I) {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    return Call && Call->getIntrinsicID() == Intrinsic::lifetime_start;
  }

  void rename() {
    // For each block on the way from the root, how much had been overwritten.
    SmallVector<size_t> Marks;
    for (DomTreeNode *Node : depth_first(Dominators.getRootNode())) {
      if (unsigned Level = Node->getLevel(); Level < Marks.size()) {
        for (; Overwritten.size() > Marks[Level]; Overwritten.pop_back())
          Current[Overwritten.back().first] = Overwritten.back().second;
        Marks.truncate(Level);
      }
      Marks.push_back(Overwritten.size());
      renameIn(*Node->getBlock());
    }
  }

  void renameIn(BasicBlock &Block) {
    auto Set = [&](Value *Variable, Value *New) {
      Overwritten.emplace_back(Variable, std::exchange(Current[Variable], New));
    };
    for (auto [Phi, Variable] : phisOf(Block)) {
      Phi->insertInto(&Block, Block.begin());
      Created.push_back(Phi);
      Set(Variable, Phi);
    }
    for (Instruction &I : make_early_inc_range(Block)) {
      Value *Variable = getLoadStorePointerOperand(&I);
      Value *Held = Variable ? Current.lookup(Variable) : nullptr;
      if (!Held)
        continue;
      if (auto *Store = dyn_cast<StoreInst>(&I))
        Set(Variable, Store->getValueOperand());
      else
        I.replaceAllUsesWith(Held);
      I.eraseFromParent();
    }
    for (BasicBlock *Next : successors(&Block))
      for (auto [Phi, Variable] : phisOf(*Next))
        Phi->addIncoming(Current[Variable], &Block);
  }

  ArrayRef<std::pair<PHINode *, Value *>> phisOf(BasicBlock &Block) const {
    auto Found = Phis.find(&Block);
    if (Found == Phis.end())
      return {};
    return Found->second;
  }

  /// What is left are the marks of a lifetime, and the casts before them.
  static void eraseWithUsers(Instruction &I) {
    while (!I.use_empty())
      eraseWithUsers(*cast<Instruction>(I.user_back()));
    I.eraseFromParent();
  }

  void removeDeadPhis() {
    DenseSet<Value *> Dead(Created.begin(), Created.end());
    SmallVector<PHINode *> Live;
    for (PHINode *Phi : Created)
      if (any_of(Phi->users(), [&](User *U) { return !Dead.contains(U); }))
        Live.push_back(Phi);
    while (!Live.empty())
      if (PHINode *Phi = Live.pop_back_val(); Dead.erase(Phi))
        for (Value *Incoming : Phi->incoming_values())
          if (Dead.contains(Incoming))
            Live.push_back(cast<PHINode>(Incoming));
    erase_if(Created, [&](PHINode *Phi) { return Dead.contains(Phi); });
    for (Value *Phi : Dead)
      cast<PHINode>(Phi)->dropAllReferences();
    for (Value *Phi : Dead)
      cast<PHINode>(Phi)->eraseFromParent();
  }

  void removeTrivialPhis() {
    SimplifyQuery Query(F.getDataLayout(), nullptr, &Dominators);
    SetVector<PHINode *> Pending(Created.rbegin(), Created.rend());
    while (!Pending.empty()) {
      PHINode *Phi = Pending.pop_back_val();
      Value *Same = simplifyInstruction(Phi, Query);
      if (!Same)
        continue;
      for (User *U : Phi->users())
        if (auto *Next = dyn_cast<PHINode>(U); Next && Next != Phi)
          Pending.insert(Next);
      Phi->replaceAllUsesWith(Same);
      Phi->eraseFromParent();
    }
  }

  Function &F;
  DominatorTree Dominators;
  DenseMap<BasicBlock *, SmallVector<BasicBlock *, 2>> Frontiers;
  /// The new phis of each block, with their variables.
  DenseMap<BasicBlock *, SmallVector<std::pair<PHINode *, Value *>, 2>> Phis;
  SmallVector<PHINode *> Created;
  /// The value of each variable where the walk is, and how to get back.
  DenseMap<Value *, Value *> Current;
  SmallVector<std::pair<Value *, Value *>> Overwritten;
};

} // namespace

void promoteToValues(Function &F) { Promoter(F).run(); }

void promoteIfLarge(Function &F) {
  constexpr size_t MaxBlocks = 500;
  if (F.size() <= MaxBlocks)
    return;
  EliminateUnreachableBlocks(F);
  promoteToValues(F);
}

} // namespace oclc
