// LLVM calls the C library, once for each lane, for an operation that the
// processor lacks. These become calls of builtins instead, which inline and
// vectorise.

#include "Backend/CPU/Lower/Lower.h"

#include "Backend/CPU/Base/Primitives.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

/// The name of the scalar builtin for \p I, without "__oclc_soft_" and, for
/// float, a final "f".
static StringRef replacementFor(const Instruction &I,
                                const SIMDTarget &Target) {

  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::fma:
    return Target.HasFMA ? "" : "fma";
  case Intrinsic::floor:
    return Target.HasRounding ? "" : "floor";
  case Intrinsic::ceil:
    return Target.HasRounding ? "" : "ceil";
  case Intrinsic::trunc:
    return Target.HasRounding ? "" : "trunc";
  case Intrinsic::round:
    return Target.HasRounding ? "" : "round";
  case Intrinsic::rint:
  case Intrinsic::nearbyint:
  case Intrinsic::roundeven:
    return Target.HasRounding ? "" : "rint";
  default:
    return "";
  }
}

/// Calls a scalar builtin for each element of the operands.
static Value *callForElements(IRBuilderBase &B, const Twine &Name, Type *Result,
                              ArrayRef<Value *> Operands) {
  SmallVector<Type *> Parameters(Operands.size(),
                                 Operands.front()->getType()->getScalarType());
  FunctionCallee Callee = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      Name.str(),
      FunctionType::get(Result->getScalarType(), Parameters, false));
  auto Call = [&](ArrayRef<Value *> Arguments) {
    CallInst *Each = B.CreateCall(Callee, Arguments);
    Each->setCallingConv(CallingConv::SPIR_FUNC);
    return Each;
  };
  const auto *Vector = dyn_cast<FixedVectorType>(Result);
  if (!Vector)
    return Call(Operands);
  Value *All = PoisonValue::get(Result);
  for (unsigned Index = 0; Index < Vector->getNumElements(); ++Index) {
    SmallVector<Value *, 3> Elements;
    for (Value *Operand : Operands)
      Elements.push_back(B.CreateExtractElement(Operand, Index));
    All = B.CreateInsertElement(All, Call(Elements), Index);
  }
  return All;
}

static Value *replace(Instruction &I, const SIMDTarget &Target) {
  IRBuilder<> B(&I);
  Type *T = I.getType();
  bool IsHalf = T->getScalarType()->isHalfTy();
  if (IsHalf && isa<FPTruncInst>(I) &&
      I.getOperand(0)->getType()->getScalarType()->isDoubleTy())
    return callForElements(B, "_Z12convert_halfd", T, I.getOperand(0));
  // LLVM would widen these too late to use the instructions.
  if (auto *Call = dyn_cast<IntrinsicInst>(&I);
      IsHalf && Call &&
      is_contained({Intrinsic::minnum, Intrinsic::maxnum},
                   Call->getIntrinsicID())) {
    Type *Wider = T->getWithNewType(B.getFloatTy());
    Value *Left = B.CreateFPExt(I.getOperand(0), Wider);
    Value *Right = B.CreateFPExt(I.getOperand(1), Wider);
    return B.CreateFPTrunc(
        B.CreateBinaryIntrinsic(Call->getIntrinsicID(), Left, Right), T);
  }
  StringRef Name = replacementFor(I, Target);
  if (Name.empty())
    return nullptr;
  Type *Computed = IsHalf ? T->getWithNewType(B.getFloatTy()) : T;
  SmallVector<Value *, 3> Operands;
  for (Value *Operand : I.operands())
    if (Operand->getType() == T)
      Operands.push_back(B.CreateFPExt(Operand, Computed));
  bool IsFloat = Computed->getScalarType()->isFloatTy();
  std::string Builtin = ("__oclc_soft_" + Name + (IsFloat ? "f" : "")).str();
  return B.CreateFPTrunc(callForElements(B, Builtin, Computed, Operands), T);
}

bool replaceMissingInstructions(Module &M, const SIMDTarget &Target) {
  bool Changed = false;
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      Value *New = nullptr;
      if (I.getType()->isFPOrFPVectorTy()) {
        New = replace(I, Target);
        Changed |= New != nullptr;
      } else if (primitiveOf(I) == Primitive::HasAVX512) {
        New = ConstantInt::getBool(I.getType(), Target.HasMaskRegisters);
      }
      if (New) {
        I.replaceAllUsesWith(New);
        I.eraseFromParent();
      }
    }
  return Changed;
}

static void defineRoutine(Module &M, StringRef Name, StringRef Builtin,
                          Type *Result, Type *Parameter) {
  Function *Routine =
      Function::Create(FunctionType::get(Result, Parameter, false),
                       GlobalValue::WeakODRLinkage, Name, M);
  Routine->setVisibility(GlobalValue::HiddenVisibility);
  IRBuilder<> B(BasicBlock::Create(M.getContext(), "", Routine));
  auto AsPassed = [&](Type *T) {
    return T->is16bitFPTy() ? B.getInt16Ty() : T;
  };
  Value *Converted =
      callForElements(B, Builtin, AsPassed(Result),
                      B.CreateBitCast(Routine->getArg(0), AsPassed(Parameter)));
  B.CreateRet(B.CreateBitCast(Converted, Result));
}

static bool uses(Module &M, const Type *Element) {
  auto Is = [&](const Value *V) {
    return V->getType()->getScalarType() == Element;
  };
  return any_of(M, [&](Function &F) {
    return any_of(instructions(F), [&](Instruction &I) {
      return Is(&I) || any_of(I.operands(), Is);
    });
  });
}

bool addHalfRoutines(Module &M, const SIMDTarget &Target) {
  Type *Half = Type::getHalfTy(M.getContext());
  Type *BFloat = Type::getBFloatTy(M.getContext());
  Type *Float = Type::getFloatTy(M.getContext());
  bool NeedsHalf = !Target.HasHalfConversion && uses(M, Half);
  if (NeedsHalf) {
    defineRoutine(M, "__extendhfsf2", "__oclc_soft_extend_half", Float, Half);
    defineRoutine(M, "__truncsfhf2", "__oclc_soft_truncate_half", Half, Float);
  }
  bool NeedsBFloat = M.getTargetTriple().isX86() && uses(M, BFloat);
  if (NeedsBFloat)
    defineRoutine(M, "__truncsfbf2", "__oclc_soft_truncate_bfloat", BFloat,
                  Float);
  return NeedsHalf || NeedsBFloat;
}

} // namespace oclc
