#include "Backend/CPU/Base/LaneIntrinsics.h"

#include "Backend/CPU/Base/Transpose.h"
#include "Backend/CPU/Base/Types.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

static constexpr StringLiteral Prefix = "__oclc_lanes.";

bool isLaneIntrinsic(const Value &V) {
  const auto *Call = dyn_cast<CallInst>(&V);
  return Call && Call->getCalledOperand()->getName().starts_with(Prefix);
}

Value *emitLaneIntrinsic(IRBuilderBase &B, CallInst &Call, unsigned Width,
                         function_ref<Value *(Value *)> Widen) {
  StringRef Name = Call.getCalledOperand()->getName().substr(Prefix.size());
  Function *Wanted = Intrinsic::getOrInsertDeclaration(
      Call.getModule(), Intrinsic::lookupIntrinsicID(("llvm." + Name).str()));
  unsigned PerRegister = elementCount(Wanted->getReturnType());
  SmallVector<Value *> Results;
  for (unsigned Start = 0; Start < Width; Start += PerRegister) {
    SmallVector<int> Part;
    for (unsigned Lane = 0; Lane < PerRegister; ++Lane)
      Part.push_back((Start + Lane) % Width);
    SmallVector<Value *> Arguments(Call.args());
    for (auto [Argument, Parameter] : zip_equal(Arguments, Wanted->args()))
      if (Argument->getType() != Parameter.getType())
        Argument = B.CreateShuffleVector(Widen(Argument), Part);
    Results.push_back(B.CreateCall(Wanted, Arguments));
  }
  Value *All = concatenate(B, Results);
  return Width < PerRegister
             ? B.CreateShuffleVector(All, createSequentialMask(0, Width, 0))
             : All;
}

void lowerLaneIntrinsics(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isLaneIntrinsic(I))
      continue;
    IRBuilder<> B(&I);
    Value *Lane = emitLaneIntrinsic(B, cast<CallInst>(I), 1, [&](Value *V) {
      return B.CreateVectorSplat(1, V);
    });
    I.replaceAllUsesWith(B.CreateExtractElement(Lane, uint64_t(0)));
    I.eraseFromParent();
  }
}

} // namespace oclc
