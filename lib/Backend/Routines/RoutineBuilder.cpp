#include "Backend/Routines/RoutineBuilder.h"

#include "Builtins/Link.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

Type *passedAs(Type *T) {
  if (!T->isFP128Ty() && !T->isIntegerTy(128))
    return T;
  return FixedVectorType::get(Type::getInt64Ty(T->getContext()), 2);
}

Value *RoutineBuilder::call(const Twine &Name, Type *Result,
                            ArrayRef<Value *> Operands) {
  if (const auto *Vector = dyn_cast<FixedVectorType>(Result)) {
    Value *All = PoisonValue::get(Result);
    for (unsigned Index : seq(Vector->getNumElements())) {
      SmallVector<Value *, 3> Elements;
      for (Value *Operand : Operands)
        Elements.push_back(Operand->getType()->isVectorTy()
                               ? CreateExtractElement(Operand, Index)
                               : Operand);
      All = CreateInsertElement(
          All, call(Name, Vector->getElementType(), Elements), Index);
    }
    return All;
  }

  std::string Symbol = (RoutinePrefix + Name).str();
  if (!hasBuiltin(Symbol))
    Missing = Name.str();
  SmallVector<Value *, 4> Arguments;
  SmallVector<Type *, 4> Parameters;
  for (Value *Operand : Operands) {
    Parameters.push_back(passedAs(Operand->getType()));
    Arguments.push_back(CreateBitCast(Operand, Parameters.back()));
  }
  CallInst *Call = CreateCall(
      GetInsertBlock()->getModule()->getOrInsertFunction(
          Symbol, FunctionType::get(passedAs(Result), Parameters, false)),
      Arguments);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  return CreateBitCast(Call, Result);
}

Value *RoutineBuilder::callTyped(const Twine &Name, Type *Result,
                                 ArrayRef<Value *> Operands) {
  const Type *Real = Operands.front()->getType()->getScalarType();
  const char *Suffix = Real->isHalfTy()     ? "f16"
                       : Real->isFloatTy()  ? "f"
                       : Real->isDoubleTy() ? ""
                       : Real->isFP128Ty()  ? "l"
                                            : " of this type";
  return call(Name + Suffix, Result, Operands);
}

} // namespace oclc
