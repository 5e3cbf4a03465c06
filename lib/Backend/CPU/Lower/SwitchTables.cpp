// The cases of a switch that only choose numbers become a table, which lanes
// read with one gather:
//
//   switch (s) { case 3: x = 7; break;      if (s - 3 < size && has[s - 3])
//                case 4: x = 1; break;  =>    x = table[s - 3];
//                ...                        else
//                case 9: x = f(); }           switch (s) { case 9: x = f(); }
//
// LLVM's own tables are in private memory, and need every case to be a number.

#include "Backend/CPU/Lower/Lower.h"

#include "Program/KernelInfo.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

/// Fewer are compared faster than gathered.
static constexpr size_t MinCases = 8;
static constexpr size_t MaxEntriesPerCase = 16;

namespace {
struct Choice {
  ConstantInt *Key;
  /// What it gives each phi of the block that it leads to.
  SmallVector<Constant *, 1> Numbers;
};

/// Finds the number that a phi has for a block without a search of the phi.
class IncomingNumbers {
public:
  /// Empty unless each phi of \p To has a number.
  SmallVector<Constant *, 1> operator()(BasicBlock &From, BasicBlock &To) {
    SmallVector<Constant *, 1> Numbers;
    for (PHINode &Phi : To.phis()) {
      if (!Known.contains({&Phi, &From}))
        for (auto [Block, Incoming] : zip(Phi.blocks(), Phi.incoming_values()))
          Known[{&Phi, Block}] = Incoming;
      Value *Incoming = Known.lookup({&Phi, &From});
      if (!isa<ConstantInt, ConstantFP, ConstantDataVector,
               ConstantAggregateZero>(Incoming))
        return {};
      Numbers.push_back(cast<Constant>(Incoming));
    }
    return Numbers;
  }

private:
  DenseMap<std::pair<PHINode *, BasicBlock *>, Value *> Known;
};
} // namespace

/// The block that most cases bring only numbers to, with those cases. The last
/// has no key if it is the default.
static std::pair<BasicBlock *, SmallVector<Choice>>
findChoices(SwitchInst &Switch) {
  MapVector<BasicBlock *, SmallVector<Choice>> ByJoin;
  IncomingNumbers NumbersOf;
  auto Add = [&](ConstantInt *Key, BasicBlock *To) {
    BasicBlock *From = Switch.getParent();
    if (To->front().isTerminator() && To->getSingleSuccessor())
      From = std::exchange(To, To->getSingleSuccessor());
    if (auto Numbers = NumbersOf(*From, *To); !Numbers.empty())
      ByJoin[To].push_back({Key, std::move(Numbers)});
  };
  for (auto &Case : Switch.cases())
    Add(Case.getCaseValue(), Case.getCaseSuccessor());
  Add(nullptr, Switch.getDefaultDest());
  if (ByJoin.empty())
    return {};
  return std::move(*max_element(ByJoin, [](auto &Left, auto &Right) {
    return Left.second.size() < Right.second.size();
  }));
}

/// A missing entry reads as zero.
static Value *lookUp(IRBuilderBase &B, MutableArrayRef<Constant *> Entries,
                     Value *Index) {
  Type *T = Entries.front()->getType();
  // Processors gather nothing narrower.
  Type *Cell =
      T->isIntegerTy() && T->getIntegerBitWidth() < 32 ? B.getInt32Ty() : T;
  for (Constant *&Entry : Entries)
    Entry = Entry ? cast<Constant>(B.CreateZExt(Entry, Cell))
                  : Constant::getNullValue(Cell);
  Constant *Contents =
      ConstantArray::get(ArrayType::get(Cell, Entries.size()), Entries);
  auto *Table = new GlobalVariable(
      *B.GetInsertBlock()->getModule(), Contents->getType(), true,
      GlobalValue::PrivateLinkage, Contents, "switch.table", nullptr,
      GlobalValue::NotThreadLocal, ConstantSpace);
  return B.CreateTrunc(
      B.CreateLoad(Cell, B.CreateInBoundsGEP(Cell, Table, Index)), T);
}

/// Leaves out the cases \p Gone, in time that is linear in them.
static void removeCases(SwitchInst &Switch, const DenseSet<Value *> &Gone) {
  MapVector<BasicBlock *, unsigned> Edges;
  Switch.setMetadata(LLVMContext::MD_prof, nullptr);
  for (auto Case = Switch.case_begin(); Case != Switch.case_end();)
    if (Gone.contains(Case->getCaseValue())) {
      ++Edges[Case->getCaseSuccessor()];
      Case = Switch.removeCase(Case);
    } else {
      ++Case;
    }
  for (auto [To, Count] : Edges)
    while (Count--)
      To->removePredecessor(Switch.getParent(), /*KeepOneInputPHIs=*/true);
}

static bool makeTable(SwitchInst &Switch) {
  auto [Join, Choices] = findChoices(Switch);
  std::optional<Choice> ForHoles;
  if (Join && !Choices.back().Key)
    ForHoles = Choices.pop_back_val();
  if (Choices.size() != Switch.getNumCases())
    ForHoles.reset();
  if (Choices.size() < MinCases)
    return false;
  sort(Choices, [](const Choice &Left, const Choice &Right) {
    return Left.Key->getValue().slt(Right.Key->getValue());
  });
  ConstantInt *First = Choices.front().Key;
  auto IndexOf = [&](const Choice &Each) {
    return (Each.Key->getValue() - First->getValue()).getLimitedValue();
  };
  uint64_t Last = IndexOf(Choices.back());
  if (Last >= MaxEntriesPerCase * Choices.size())
    return false;

  BasicBlock *Head = Switch.getParent();
  BasicBlock *Rest = Head->splitBasicBlock(&Switch, "other.cases");
  Head->getTerminator()->eraseFromParent();
  IRBuilder<> B(Head);
  B.SetCurrentDebugLocation(Switch.getDebugLoc());
  auto GoOnIf = [&](Value *Condition) {
    auto *Next =
        BasicBlock::Create(B.getContext(), "table", Head->getParent(), Rest);
    B.CreateCondBr(Condition, Next, Rest);
    B.SetInsertPoint(Next);
  };
  Value *Index = B.CreateSub(Switch.getCondition(), First);
  GoOnIf(B.CreateICmpULE(Index, ConstantInt::get(Index->getType(), Last)));
  Index = B.CreateZExt(B.CreateZExtOrTrunc(Index, B.getInt32Ty()),
                       B.getInt64Ty(), "", /*IsNonNeg=*/true);
  auto Column = [&](function_ref<Constant *(const Choice &)> EntryOf) {
    std::vector<Constant *> Entries(Last + 1,
                                    ForHoles ? EntryOf(*ForHoles) : nullptr);
    for (const Choice &Each : Choices)
      Entries[IndexOf(Each)] = EntryOf(Each);
    return lookUp(B, Entries, Index);
  };
  if (Choices.size() <= Last && !ForHoles)
    GoOnIf(Column([&](const Choice &) { return B.getTrue(); }));
  for (auto [Number, Phi] : enumerate(Join->phis()))
    Phi.addIncoming(
        Column([&](const Choice &Each) { return Each.Numbers[Number]; }),
        B.GetInsertBlock());
  B.CreateBr(Join);

  DenseSet<Value *> Keys;
  for (const Choice &Each : Choices)
    Keys.insert(Each.Key);
  removeCases(Switch, Keys);
  return true;
}

bool makeSwitchTables(Function &F) {
  SmallVector<SwitchInst *> Switches;
  for (BasicBlock &Block : F)
    if (auto *Switch = dyn_cast<SwitchInst>(Block.getTerminator());
        Switch && Switch->getNumCases() >= MinCases &&
        !isa<Constant>(Switch->getCondition()))
      Switches.push_back(Switch);
  bool Changed = false;
  for (SwitchInst *Switch : Switches)
    Changed |= makeTable(*Switch);
  return Changed;
}

} // namespace oclc
