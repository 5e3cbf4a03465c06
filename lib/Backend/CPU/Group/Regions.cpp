// A region is a copy of all blocks that can be reached from its barrier without
// crossing another. The entry point runs one region for the whole group, and
// then the one whose barrier the work-items reached. So a barrier may stand in
// any control flow.
//
// OpenCL demands that all work-items reach the same barrier, but kernels often
// let some return first. Where analysis cannot rule that out, each work-item
// has a flag that keeps it from running on.
//
// A value that lives across a barrier becomes an alloca, which a region fills
// at its start and saves at its exits. The caller promotes them again.

#include "Backend/CPU/Group/Regions.h"

#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/CPU/Analysis/Indices.h"
#include "Backend/CPU/Analysis/ShapeAnalysis.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Group/LiveValues.h"
#include "Backend/CPU/Group/Slots.h"
#include "Program/Assert.h"
#include "Program/KernelInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace oclc {

namespace {

/// Where a live value is kept.
struct Home {
  LiveValue Kind;
  /// Stands for the value within a region.
  AllocaInst *Variable = nullptr;
  /// Crossing::Recomputed: the operands from before they became allocas.
  SmallVector<Value *, 2> Operands;
  SharedValue Shared = {};
  /// Crossing::Saved: the place in the private block.
  uint64_t Start = 0;
};

class Splitter {
public:
  Splitter(Function &Kernel, PrivateLayout &Layout, Shortcuts &Allowed)
      : Kernel(Kernel), Layout(Layout), Allowed(Allowed),
        B(Kernel.getContext()) {}

  SplitKernel run();

private:
  SmallVector<LoadInst *> findUnstableLoads() const;
  void findLoadsAfterAtomics(SmallVectorImpl<LoadInst *> &Found) const;
  void analyse();
  void assignHomes();
  SetVector<BasicBlock *> blocksOf(BasicBlock &Start) const;
  Region extract(BasicBlock &Start, unsigned Index);
  Value *restore(Instruction &I, const DenseMap<Value *, Value *> &Restored,
                 ValueToValueMapTy &Copies);
  void save(Instruction &I, Value *Now, Region &From);
  void setRunning(bool IsRunning);

  Type *savedType(Type *T) { return T->isIntegerTy(1) ? B.getInt32Ty() : T; }
  Value *savedAddress(uint64_t Start, Type *T) {
    return Layout.cell(B, Start, Kernel.getDataLayout().getTypeAllocSize(T));
  }

  Function &Kernel;
  PrivateLayout &Layout;
  Shortcuts &Allowed;
  IRBuilder<> B;
  SplitKernel Result;
  /// The block after each barrier, and the region that it starts.
  MapVector<BasicBlock *, unsigned> Starts;
  LiveValues Live;
  DenseMap<Instruction *, Home> Homes;
  /// The place of the flag that is set until the work-item returns.
  uint64_t Running = 0;
};

} // namespace

/// Optimisers load a variable ahead of the test that makes a work-item its
/// owner, so a valid program may read what another work-item is writing.
SmallVector<LoadInst *> Splitter::findUnstableLoads() const {
  SmallVector<LoadInst *> Unstable;
  SmallVector<BasicBlock *> AllStarts(make_first_range(Starts));
  AllStarts.push_back(&Kernel.getEntryBlock());
  for (BasicBlock *Start : AllStarts) {
    SmallVector<LoadInst *> Loads;
    SmallPtrSet<const Value *, 8> Written;
    bool WritesUnknown = false;
    for (BasicBlock *Block : blocksOf(*Start))
      for (Instruction &I : *Block)
        if (auto *Load = dyn_cast<LoadInst>(&I)) {
          Loads.push_back(Load);
        } else if (hasEffect(I) && !isa<CallInst>(I) &&
                   !I.hasMetadata(marker::Private)) {
          const Value *Object = getUnderlyingObject(
              I.getOperand(isa<StoreInst>(I)), /*MaxLookup=*/0);
          Written.insert(Object);
          WritesUnknown |= !isa<GlobalVariable, Argument>(Object);
        }
    for (LoadInst *Load : Loads) {
      const auto *Variable = dyn_cast<GlobalVariable>(
          getUnderlyingObject(Load->getPointerOperand(), /*MaxLookup=*/0));
      bool IsWritten = Variable && !Variable->isConstant() &&
                       !isGroupVariable(*Variable) &&
                       (WritesUnknown || Written.contains(Variable));
      if (IsWritten || !Load->isSimple())
        Unstable.push_back(Load);
    }
  }
  return Unstable;
}

/// A work-item that has synchronised with another may read what that has
/// written since the last barrier.
void Splitter::findLoadsAfterAtomics(SmallVectorImpl<LoadInst *> &Found) const {
  EffectAnalysis Effects;
  SetVector<BasicBlock *> Later;
  auto Scan = [&](BasicBlock &Block, bool IsAfter) {
    for (Instruction &I : Block) {
      auto *Load = dyn_cast<LoadInst>(&I);
      if (IsAfter && Load && Load->getPointerAddressSpace() != ConstantSpace &&
          !isGroupVariable(*Load->getPointerOperand()))
        Found.push_back(Load);
      IsAfter = IsAfter ||
                (!isa<FenceInst>(I) && I.mayReadOrWriteMemory() &&
                 !isGroupVariable(*I.getOperand(0)) && Effects(I).Observes);
    }
    for (BasicBlock *Next : successors(&Block))
      if (IsAfter && !Starts.contains(Next))
        Later.insert(Next);
  };
  for (BasicBlock &Block : Kernel)
    Scan(Block, false);
  for (size_t Next = 0; Next < Later.size(); ++Next)
    Scan(*Later[Next], true);
}

void Splitter::analyse() {
  SmallVector<LoadInst *> Unstable = findUnstableLoads();
  findLoadsAfterAtomics(Unstable);
  for (LoadInst *Load : Unstable)
    mark(*Load, marker::Unstable);
  ShapeAnalysis InGroup(Kernel, ShapeAnalysis::WholeGroup);
  ShapeAnalysis InChunk(Kernel, Layout.width());
  Live = findLiveValues(to_vector(make_first_range(Starts)), InGroup, InChunk,
                        Allowed);
  Result.StaysTogether = all_of(Starts, [&](const auto &Start) {
    return InGroup.flow().isRunByAll(*Start.first);
  });
  for (LoadInst *Load : Unstable)
    Load->setMetadata(marker::Unstable, nullptr);
}

void Splitter::assignHomes() {
  Module &M = *Kernel.getParent();
  if (!Result.StaysTogether)
    Running = Layout.reserve(4, Align(4));
  EquivalenceClasses<const Value *> Slots = shareSlots(Kernel, Live);
  DenseMap<const Value *, uint64_t> SlotStarts;
  for (auto &[I, Kind] : Live.Values) {
    Home &At = Homes[I] = {Kind};
    Type *T = I->getType();
    if (Kind.How == Crossing::Recomputed)
      append_range(At.Operands, I->operands());
    else if (Kind.How == Crossing::Shared)
      At.Shared = {createGroupVariable(M, T, I->getName() + ".current"),
                   createGroupVariable(M, T, I->getName() + ".next")};
    else {
      auto [Slot, IsNew] = SlotStarts.try_emplace(Slots.getLeaderValue(I));
      if (IsNew)
        Slot->second =
            Layout.reserve(M.getDataLayout().getTypeAllocSize(savedType(T)),
                           M.getDataLayout().getABITypeAlign(savedType(T)));
      At.Start = Slot->second;
    }
  }
  // No region reaches this block, so each copies just the allocas that it
  // needs.
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "variables", &Kernel));
  Instruction *End = B.CreateUnreachable();
  for (Instruction *I : make_first_range(Live.Values))
    Homes[I].Variable = DemoteRegToStack(*I, false, End->getIterator());
}

SetVector<BasicBlock *> Splitter::blocksOf(BasicBlock &Start) const {
  SetVector<BasicBlock *> Blocks;
  Blocks.insert(&Start);
  for (size_t Next = 0; Next < Blocks.size(); ++Next)
    for (BasicBlock *Successor : successors(Blocks[Next]))
      if (!Starts.contains(Successor))
        Blocks.insert(Successor);
  return Blocks;
}

Value *Splitter::restore(Instruction &I,
                         const DenseMap<Value *, Value *> &Restored,
                         ValueToValueMapTy &Copies) {
  const Home &At = Homes[&I];
  if (At.Kind.How == Crossing::Shared)
    return B.CreateLoad(I.getType(), At.Shared.Current);
  if (At.Kind.How == Crossing::Recomputed) {
    Instruction *Copy = I.clone();
    for (auto [Operand, Old] : zip_equal(Copy->operands(), At.Operands))
      Operand =
          isa<Argument>(Old) ? &*Copies[Old] : Restored.lookup_or(Old, Old);
    return B.Insert(Copy, I.getName());
  }
  Type *T = savedType(I.getType());
  LoadInst *Load = B.CreateLoad(T, savedAddress(At.Start, T), I.getName());
  mark(*Load, marker::Private);
  // The stride is relative to lane 0, whose cell is stale once it has returned.
  if (!At.Kind.Lanes.isVarying() && Result.StaysTogether)
    Load->setMetadata(
        marker::Stride,
        MDNode::get(B.getContext(), ConstantAsMetadata::get(
                                        B.getInt64(At.Kind.Lanes.stride()))));
  return T == I.getType() ? Load : B.CreateIsNeg(Load);
}

void Splitter::save(Instruction &I, Value *Now, Region &From) {
  const Home &At = Homes[&I];
  if (At.Kind.How == Crossing::Shared) {
    B.CreateStore(Now, At.Shared.Next);
    if (!is_contained(map_range(From.Writes, std::mem_fn(&SharedValue::Next)),
                      At.Shared.Next))
      From.Writes.push_back(At.Shared);
    return;
  }
  Type *T = savedType(I.getType());
  Value *Saved = T == I.getType() ? Now : B.CreateSExt(Now, T);
  StoreInst *Store = B.CreateStore(Saved, savedAddress(At.Start, T));
  mark(*Store, marker::Private);
  mark(*Store, marker::Unmasked);
}

void Splitter::setRunning(bool IsRunning) {
  if (!Result.StaysTogether)
    mark(*B.CreateStore(B.getInt32(IsRunning),
                        savedAddress(Running, B.getInt32Ty())),
         marker::Private);
}

Region Splitter::extract(BasicBlock &Start, unsigned Index) {
  Region Made;
  Made.Body = Function::Create(
      Kernel.getFunctionType(), GlobalValue::InternalLinkage,
      Kernel.getName() + ".region" + Twine(Index), Kernel.getParent());
  ValueToValueMapTy Copies;
  for (auto [Old, New] : zip(Kernel.args(), Made.Body->args())) {
    Copies[&Old] = &New;
    markReach(New, reachOf(Old));
  }
  auto NewBlock = [&](StringRef Name) {
    return BasicBlock::Create(B.getContext(), Name, Made.Body);
  };
  BasicBlock *Entry = NewBlock("entry");
  BasicBlock *Resume = NewBlock("resume");
  BasicBlock *Exit = NewBlock("exit");
  ReturnInst::Create(B.getContext(), Exit);

  SetVector<BasicBlock *> Blocks = blocksOf(Start);
  for (BasicBlock *Block : Blocks)
    Copies[Block] = CloneBasicBlock(Block, Copies, "", Made.Body);
  auto VariableOf = [&](Instruction *I) {
    AllocaInst *Variable = Homes[I].Variable;
    if (!Copies.count(Variable)) {
      Instruction *Copy = Variable->clone();
      Copy->insertInto(Entry, Entry->begin());
      Copies[Variable] = Copy;
    }
    return &*Copies[Variable];
  };

  B.SetInsertPoint(Entry);
  if (Index == 0 || Result.StaysTogether) {
    B.CreateBr(Resume);
  } else {
    LoadInst *Flag =
        B.CreateLoad(B.getInt32Ty(), savedAddress(Running, B.getInt32Ty()));
    mark(*Flag, marker::Private);
    B.CreateCondBr(B.CreateIsNotNull(Flag), Resume, Exit);
  }
  B.SetInsertPoint(Resume);
  if (Index == 0)
    setRunning(true);
  DenseMap<Value *, Value *> Restored;
  for (Instruction *I : Live.LiveAt[&Start]) {
    Value *Now = restore(*I, Restored, Copies);
    Restored[I] = Now;
    if (Homes[I].Variable)
      B.CreateStore(Now, VariableOf(I));
  }
  B.CreateBr(cast<BasicBlock>(Copies[&Start]));
  for (Instruction *I : make_first_range(Live.Values))
    if (Blocks.contains(I->getParent()) && Homes[I].Variable)
      VariableOf(I);

  for (BasicBlock *Block : Blocks) {
    auto *Copy = cast<BasicBlock>(Copies[Block]);
    for (PHINode &Phi : Copy->phis())
      Phi.removeIncomingValueIf([&](unsigned In) {
        return !Blocks.contains(Phi.getIncomingBlock(In));
      });
    auto Reached = Starts.find(Block->getSingleSuccessor());
    if (Reached != Starts.end() || succ_empty(Block))
      Copy->getTerminator()->eraseFromParent();
    for (Instruction &I : *Copy)
      RemapInstruction(&I, Copies, RF_NoModuleLevelChanges);
    if (Copy->getTerminator())
      continue;

    B.SetInsertPoint(Copy);
    if (Reached == Starts.end()) {
      Made.MayReturn = true;
      setRunning(false);
    } else {
      for (Instruction *I : Live.LiveAt[Reached->first])
        if (Homes[I].Kind.How != Crossing::Recomputed &&
            Blocks.contains(I->getParent()))
          save(*I, B.CreateLoad(I->getType(), VariableOf(I)), Made);
      B.CreateStore(B.getInt32(Reached->second), Result.NextRegion);
      Made.Successors.push_back(Reached->second);
    }
    B.CreateBr(Exit);
  }
  return Made;
}

SplitKernel Splitter::run() {
  for (const PrimitiveCall &Each : primitiveCalls(Kernel)) {
    if (Each.Which != Primitive::Barrier)
      continue;
    BasicBlock *After =
        Each.Call->getParent()->splitBasicBlock(Each.Call, "after.barrier");
    Starts.try_emplace(After, Starts.size() + 1);
    Each.replaceWith(nullptr);
  }
  if (Starts.empty()) {
    Result.Regions.push_back({&Kernel, {}, /*MayReturn=*/true});
    return std::move(Result);
  }
  Result.NextRegion =
      createGroupVariable(*Kernel.getParent(), B.getInt32Ty(), "next.region");
  analyse();
  assignHomes();
  Result.Regions.push_back(extract(Kernel.getEntryBlock(), 0));
  for (auto [Start, Index] : Starts)
    Result.Regions.push_back(extract(*Start, Index));
  Kernel.eraseFromParent();
  return std::move(Result);
}

SplitKernel splitAtBarriers(Function &Kernel, PrivateLayout &Layout,
                            Shortcuts &Allowed) {
  OCLC_ASSERT(none_of(instructions(Kernel), IsaPred<AllocaInst>),
              "private memory is laid out before the split");
  return Splitter(Kernel, Layout, Allowed).run();
}

} // namespace oclc
