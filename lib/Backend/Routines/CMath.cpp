// Clang makes of a `__builtin_` math function either a call of the C library,
// or an intrinsic for which LLVM would call it, or approximate it on a GPU:
//
//   call @cbrtf(%x)           =>   call @__oclc_routine_cbrtf(%x)
//   call @llvm.sin.f64(%x)    =>   call @__oclc_routine_sin(%x)
//
// The intrinsics here are those with a call in LLVM's RuntimeLibcalls.td. Those
// that processors have an instruction for stay, except in `long double`.

#include "Backend/Routines/RoutineBuilder.h"

#include "Builtins/Link.h"
#include "Frontend/SourceCompiler.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace oclc {

static constexpr Intrinsic::ID WithoutInstruction[] = {
    Intrinsic::acos, Intrinsic::asin,  Intrinsic::atan, Intrinsic::atan2,
    Intrinsic::cos,  Intrinsic::cosh,  Intrinsic::exp,  Intrinsic::exp10,
    Intrinsic::exp2, Intrinsic::ldexp, Intrinsic::log,  Intrinsic::log10,
    Intrinsic::log2, Intrinsic::pow,   Intrinsic::powi, Intrinsic::sin,
    Intrinsic::sinh, Intrinsic::tan,   Intrinsic::tanh};

static StringRef routineOf(Intrinsic::ID ID) {
  switch (ID) {
  case Intrinsic::maximumnum:
  case Intrinsic::maxnum:
    return "fmax";
  case Intrinsic::minimumnum:
  case Intrinsic::minnum:
    return "fmin";
  case Intrinsic::nearbyint:
  case Intrinsic::roundeven:
    return "rint";
  default:
    return Intrinsic::getBaseName(ID).drop_front(strlen("llvm."));
  }
}

static Value *saturateToInt(RoutineBuilder &B, Value *Exponent) {
  Type *T = Exponent->getType();
  if (T->getScalarSizeInBits() > 32)
    for (auto [Limit, Bound] : {std::pair(Intrinsic::smin, INT32_MAX),
                                std::pair(Intrinsic::smax, INT32_MIN)})
      Exponent = B.CreateBinaryIntrinsic(Limit, Exponent,
                                         ConstantInt::getSigned(T, Bound));
  return B.CreateSExtOrTrunc(Exponent, T->getWithNewBitWidth(32));
}

/// What takes the pair of \p Call apart gets \p Parts at once, since SPIR-V has
/// no struct with a `long double`.
static Value *pairFor(RoutineBuilder &B, IntrinsicInst &Call,
                      std::array<Value *, 2> Parts) {
  for (User *Each : Call.users())
    if (auto *Part = dyn_cast<ExtractValueInst>(Each))
      Part->replaceAllUsesWith(Parts[Part->getIndices().front()]);
  return B.CreateInsertValue(
      B.CreateInsertValue(PoisonValue::get(Call.getType()), Parts[0], 0),
      Parts[1], 1);
}

static Value *replaceIntrinsic(RoutineBuilder &B, IntrinsicInst &Call) {
  if (Call.arg_empty() || !Call.getArgOperand(0)->getType()->isFPOrFPVectorTy())
    return nullptr;
  Value *X = Call.getArgOperand(0);
  Type *Result = Call.getType();
  auto Both = [&](StringRef First, StringRef Second) {
    return pairFor(B, Call,
                   {B.callTyped(First, Result->getContainedType(0), X),
                    B.callTyped(Second, Result->getContainedType(1), X)});
  };
  switch (Intrinsic::ID ID = Call.getIntrinsicID()) {
  case Intrinsic::frexp:
    return Both("frexp_fraction", "frexp_exponent");
  case Intrinsic::modf:
    return Both("modf_fraction", "trunc");
  case Intrinsic::sincos:
    return Both("sin", "cos");
  case Intrinsic::sincospi:
    return Both("sinpi", "cospi");
  case Intrinsic::llrint:
  case Intrinsic::lrint:
    return B.CreateFPToSI(B.CreateUnaryIntrinsic(Intrinsic::rint, X), Result);
  case Intrinsic::llround:
  case Intrinsic::lround:
    return B.CreateFPToSI(B.CreateUnaryIntrinsic(Intrinsic::round, X), Result);
  case Intrinsic::canonicalize:
    // Some targets cannot select this for half.
    return X->getType()->getScalarSizeInBits() == 16 || isQuad(Result)
               ? B.CreateFMul(X, ConstantFP::get(Result, 1))
               : nullptr;
  case Intrinsic::is_fpclass:
    if (!isQuad(X->getType()))
      return nullptr;
    return B.CreateIsNotNull(
        B.CreateAnd(B.callTyped("classify", Result->getWithNewBitWidth(32), X),
                    cast<ConstantInt>(Call.getArgOperand(1))->getZExtValue()));
  default:
    if (!isQuad(X->getType()) && !is_contained(WithoutInstruction, ID))
      return nullptr;
    SmallVector<Value *, 3> Operands(Call.args());
    if (Operands.back()->getType()->isIntOrIntVectorTy())
      Operands.back() = saturateToInt(B, Operands.back());
    return B.callTyped(routineOf(ID), Result, Operands);
  }
}

static Value *replaceLibraryCall(RoutineBuilder &B, CallInst &Call) {
  // Calls with pointers into different address spaces share one declaration.
  const auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
  if (!Callee || !Callee->isDeclaration() ||
      Callee->hasFnAttribute(ImportAttribute))
    return nullptr;
  StringRef Name = Callee->getName();
  SmallVector<Value *, 4> Operands(Call.args());
  if (is_contained({"remquof", "remquo", "remquol"}, Name) &&
      Operands.size() == 3) {
    Value *Address = Operands.pop_back_val();
    B.CreateStore(B.callTyped("remquo_quotient", B.getInt32Ty(), Operands),
                  Address);
    return B.callTyped("remainder", Call.getType(), Operands);
  }
  if (!hasBuiltin((RoutinePrefix + Name).str())) {
    if (is_contained({"erfcl", "erfl", "lgammal", "tgammal"}, Name))
      B.Missing = Name;
    return nullptr;
  }
  Value *Result = B.call(Name, Call.getType(), Operands);
  // Complex numbers are passed in memory.
  auto *New = cast<CallInst>(isa<BitCastInst>(Result)
                                 ? cast<BitCastInst>(Result)->getOperand(0)
                                 : Result);
  for (auto [Index, Operand] : enumerate(Operands))
    if (Operand->getType()->isPointerTy())
      New->addParamAttrs(
          Index, AttrBuilder(B.getContext(), Call.getParamAttributes(Index)));
  return Result;
}

Value *replaceMathFunction(RoutineBuilder &B, Instruction &I) {
  if (I.getOpcode() == Instruction::FRem)
    return B.callTyped("fmod", I.getType(), to_vector(I.operand_values()));
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return replaceIntrinsic(B, *Call);
  auto *Call = dyn_cast<CallInst>(&I);
  return Call ? replaceLibraryCall(B, *Call) : nullptr;
}

} // namespace oclc
