#include "Backend/CPU/Loops/Steering.h"

#include "Backend/CPU/Analysis/Strides.h"
#include "Backend/CPU/Base/Primitives.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

bool Steering::add(Value *V, unsigned Depth) {
  constexpr size_t MaxSteps = 24;
  if (const auto *Parameter = dyn_cast<Argument>(V))
    return Parameter->getArgNo() >= In.CarriedCount ||
           is_contained(Carried, Parameter->getArgNo());
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Steps.contains(I))
    return true;
  return Depth + Steps.size() < MaxSteps && isPure(*I) &&
         isSafeToSpeculativelyExecute(I) &&
         all_of(
             I->operands(),
             [&](Value *Operand) { return add(Operand, Depth + 1); }) &&
         Steps.insert(I);
}

std::optional<Steering> Steering::find(const Iteration &In,
                                       ArrayRef<unsigned> Carried) {
  Steering Found(In, Carried);
  auto Add = [&](unsigned Index) { return Found.add(In.next(Index), 0); };
  if (!all_of(Carried, Add) || !Add(In.CarriedCount))
    return std::nullopt;
  return Found;
}

Value *Steering::advance(IRBuilderBase &B,
                         MutableArrayRef<Value *> Arguments) const {
  DenseMap<Value *, Value *> Copies;
  for (auto [Parameter, Given] : zip_equal(In.Body->args(), Arguments))
    Copies[&Parameter] = Given;
  auto CopyOf = [&](Value *V) { return Copies.lookup_or(V, V); };
  for (Instruction *Step : Steps) {
    Instruction *Copy = Step->clone();
    // It also runs for iterations that do not.
    Copy->dropPoisonGeneratingAnnotations();
    for (Use &Operand : Copy->operands())
      Operand = CopyOf(Operand);
    Copies[Step] = B.Insert(Copy);
  }
  for (unsigned Index : Carried)
    Arguments[Index] = CopyOf(In.next(Index));
  return CopyOf(In.next(In.CarriedCount));
}

SmallVector<unsigned> Steering::countFromFirstLane() {
  IRBuilder<> B(&In.Body->front().front());
  auto IsFixed = [&](const Value *V) {
    const auto *Parameter = dyn_cast<Argument>(V);
    return Parameter ? Parameter->getArgNo() >= In.CarriedCount
                     : isa<Constant>(V);
  };
  Value *Lane = createQuery(B, Primitive::Position);
  SmallVector<unsigned> Others;
  for (auto [Index, Next] :
       zip(Carried,
           map_to_vector(Carried, [&](unsigned At) { return In.next(At); }))) {
    Argument *First = In.Body->getArg(Index);
    SmallVector<Use *> Uses(make_pointer_range(First->uses()));
    auto Times = [&](Value *Step) {
      return B.CreateMul(B.CreateTrunc(Lane, Step->getType()), Step);
    };
    auto *Address = dyn_cast<GetElementPtrInst>(Next);
    Value *Step = nullptr;
    Value *Own = nullptr;
    if (match(Next, m_c_Add(m_Specific(First), m_Value(Step))) &&
        IsFixed(Step) && Step->getType()->getIntegerBitWidth() <= 64)
      Own = B.CreateAdd(First, Times(Step));
    else if (Address && Address->getPointerOperand() == First &&
             Address->getNumIndices() == 1 && IsFixed(Address->getOperand(1)))
      Own = B.CreateGEP(
          Address->getSourceElementType(), First,
          Times(B.CreateSExtOrTrunc(Address->getOperand(1), Lane->getType())),
          "", Address->getNoWrapFlags());
    if (!Own)
      Others.push_back(Index);
    else
      for (Use *Each : Uses)
        *Each = Own;
  }
  return Others;
}

} // namespace oclc
