#include "Backend/CPU/Loops/Sums.h"

#include "Backend/CPU/Base/Types.h"
#include "Backend/CPU/Vectorize/Lanes.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

static auto termsOf(Instruction &I) {
  return drop_end(I.operands(), isa<CallInst>(I));
}

static bool isFused(const Instruction &I) {
  return match(&I, m_Intrinsic<Intrinsic::fma>());
}

/// The operand \p Index with which \p I leaves the sum as it is, or null.
static Constant *neutralTerm(Instruction &I, unsigned Index) {
  if (isFused(I))
    return Index == 2 ? nullptr : ConstantFP::getZero(I.getType(), Index == 0);
  if (I.isIntDivRem() || I.isShift() || I.getOpcode() == Instruction::FDiv)
    return nullptr;
  return ConstantExpr::getIdentity(&I, I.getType(),
                                   /*AllowRHSConstant=*/Index == 1);
}

std::optional<Sum> Sum::find(const Iteration &In, unsigned Index) {
  Sum Found;
  Found.Index = Index;
  Found.Values.insert(In.Body->getArg(Index));
  auto IsOwn = [&](Value *V) { return Found.Values.contains(V); };
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(In.Body))
    for (Instruction &I : *Block) {
      if (none_of(I.operands(), IsOwn))
        continue;
      // Such a field of the result is the next value of this one alone.
      if (const auto *Field = dyn_cast<InsertValueInst>(&I);
          Field && Field->getType() == In.Body->getReturnType() &&
          Field->getIndices().front() == Index &&
          Field->getOperand(1) == In.next(Index))
        continue;
      // The phi of an inner loop has an operand that comes later.
      bool Chooses =
          isa<PHINode, SelectInst>(I) &&
          all_of(drop_begin(I.operands(), isa<SelectInst>(I)), IsOwn) &&
          !(isa<SelectInst>(I) && IsOwn(I.getOperand(0)));
      bool Folds =
          isa<BinaryOperator, IntrinsicInst>(I) &&
          I.getNumOperands() > 1U + isa<CallInst>(I) &&
          count_if(I.operands(), IsOwn) == 1 &&
          all_of(termsOf(I), [&](const Use &Operand) {
            return IsOwn(Operand) || neutralTerm(I, Operand.getOperandNo());
          });
      if (!Chooses && !Folds)
        return std::nullopt;
      Found.Values.insert(&I);
    }
  if (!IsOwn(In.next(Index)))
    return std::nullopt;
  // A use through a back edge was not seen above.
  for (Value *Own : Found.Values)
    if (any_of(Own->users(),
               [&](User *By) { return isa<PHINode>(By) && !IsOwn(By); }))
      return std::nullopt;
  while (Found.Values.back() != In.next(Index))
    Found.Values.pop_back();
  return Found;
}

/// The operand if its operation leads to the next value, or else a neutral one.
Value *Sum::termOf(Use &Operand) const {
  auto *Operation = cast<Instruction>(Operand.getUser());
  DenseMap<Value *, Value *> Terms;
  Terms[Values.front()] = neutralTerm(*Operation, Operand.getOperandNo());
  for (Value *Each : drop_begin(Values)) {
    auto &I = *cast<Instruction>(Each);
    Value *Term = Operand;
    if (isa<PHINode, SelectInst>(I)) {
      Instruction *Choice = I.clone();
      for (Use &Side : drop_begin(Choice->operands(), isa<SelectInst>(I)))
        Side = Terms.lookup(Side);
      if (isa<FPMathOperator>(Choice))
        Choice->copyFastMathFlags(FastMathFlags());
      Choice->insertBefore(I.getIterator());
      Term = Choice;
    } else if (&I != Operation) {
      Term = Terms.lookup(
          *find_if(I.operands(), [&](Value *V) { return Values.contains(V); }));
    }
    Terms[&I] = Term;
  }
  return Terms[Values.back()];
}

void Sum::separateTerms(SmallVectorImpl<Value *> &Terms) {
  for (Value *Each : drop_begin(Values)) {
    auto &I = *cast<Instruction>(Each);
    if (isa<PHINode, SelectInst>(I))
      continue;
    const auto *Call = dyn_cast<CallInst>(&I);
    Operation &New = Operations.emplace_back(
        I.getOpcode(), Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic,
        I.isAssociative(), I.getType()->isIntegerTy() ? 1 : 3 + isFused(I));
    for (Use &Operand : termsOf(I))
      if (Values.contains(Operand)) {
        New.Terms.emplace_back();
      } else {
        New.Terms.emplace_back(Terms.size());
        Terms.push_back(termOf(Operand));
      }
  }
}

bool Sum::isAssociative() const {
  return all_of(Operations, [&](const Operation &Each) {
    return Each.IsAssociative && Each.Opcode == Operations.front().Opcode &&
           Each.Callee == Operations.front().Callee;
  });
}

double Sum::latency() const {
  double Cycles = 0;
  for (const Operation &Each : Operations)
    Cycles += Each.Latency;
  return Cycles;
}

Value *Sum::emit(IRBuilderBase &B, Value *Before,
                 ArrayRef<Value *> Terms) const {
  auto Apply = [&](const Operation &Which, function_ref<Value *(size_t)> Term,
                   Value *Onto) -> Value * {
    SmallVector<Value *, 3> Operands;
    for (std::optional<size_t> Place : Which.Terms)
      Operands.push_back(Place ? Term(*Place) : Onto);
    if (Which.Callee)
      return B.CreateIntrinsic(Onto->getType(), Which.Callee, Operands);
    return B.CreateBinOp(Instruction::BinaryOps(Which.Opcode), Operands[0],
                         Operands[1]);
  };
  if (isAssociative()) {
    for (const Operation &Each : Operations) {
      auto Total = [&](size_t Place) {
        return foldHalves(B, Terms[Place], [&](Value *Low, Value *High) {
          return Apply(Each, [&](size_t) { return High; }, Low);
        });
      };
      Before = Apply(Each, Total, Before);
    }
    return Before;
  }
  for (uint64_t Lane = 0; Lane < elementCount(Terms.front()->getType()); ++Lane)
    for (const Operation &Each : Operations)
      Before = Apply(
          Each,
          [&](size_t Place) {
            return B.CreateExtractElement(Terms[Place], Lane);
          },
          Before);
  return Before;
}

} // namespace oclc
