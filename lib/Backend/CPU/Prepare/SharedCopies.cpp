// In `x = f(x, y)` on structs, the copy of the result becomes a masked store
// for each word, and so most of the caller's code. Where there are very many
// such copies, those of one size call one function.

#include "Backend/CPU/Prepare/Prepare.h"

#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/Native/Inline.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

static constexpr size_t MinCopies = 32;
static constexpr uint64_t MinBytes = 16;

static Function &createCopier(const MemCpyInst &Like, Align Alignment,
                              Module &M) {
  IRBuilder<> B(M.getContext());
  Function *Copier = Function::Create(
      FunctionType::get(B.getVoidTy(), {B.getPtrTy(), B.getPtrTy()}, false),
      GlobalValue::InternalLinkage, "copy", M);
  markFromProgram(*Copier);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Copier));
  B.CreateMemCpy(Copier->getArg(0), Alignment, Copier->getArg(1), Alignment,
                 Like.getLength());
  B.CreateRetVoid();
  return *Copier;
}

void shareCopies(Function &F) {
  // These variables stay in memory whatever happens to the copies.
  SmallPtrSet<const Value *, 16> Passed;
  for (const Instruction &I : instructions(F))
    if (const Function *Callee = definedCallee(I);
        Callee && isFromProgram(*Callee))
      Passed.insert_range(
          make_filter_range(I.operand_values(), IsaPred<AllocaInst>));
  MapVector<std::pair<Value *, uint64_t>, SmallVector<MemCpyInst *>> ByKind;
  for (Instruction &I : instructions(F))
    if (auto *Copy = dyn_cast<MemCpyInst>(&I);
        Copy && !Copy->isVolatile() && Passed.contains(Copy->getRawDest()) &&
        Passed.contains(Copy->getRawSource()) &&
        Copy->getLengthInBytes().value_or(APInt()).uge(MinBytes))
      ByKind[{Copy->getLength(), std::min(Copy->getDestAlign().valueOrOne(),
                                          Copy->getSourceAlign().valueOrOne())
                                     .value()}]
          .push_back(Copy);
  for (auto &[Kind, Copies] : ByKind) {
    if (Copies.size() < MinCopies)
      continue;
    Function &Copier =
        createCopier(*Copies.front(), Align(Kind.second), *F.getParent());
    for (MemCpyInst *Copy : Copies) {
      IRBuilder<>(Copy).CreateCall(&Copier,
                                   {Copy->getRawDest(), Copy->getRawSource()});
      Copy->eraseFromParent();
    }
  }
}

} // namespace oclc
