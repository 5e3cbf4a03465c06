// Sources can name types that SPIR-V lacks: `long long` and a literal such as
// `1ULL` have 128 bits in OpenCL C, and Clang adds _BitInt and vectors of any
// width. A function that has such a value is rewritten in steps:
//
//   1. It is inlined, if the type is in its signature.
//   2. Its vectors become scalars, if one of them is odd.
//   3. Division and floating-point conversion of odd integers become simpler
//      operations on them.
//   4. Those are split into 64-bit pieces, and so is `long double`, which
//      routines have left only to be moved.
//
// Types of memory need none of this, as the writer addresses them by bytes.

#include "Backend/SPIRV/Passes/LegalTypes.h"
#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/KernelDescription.h"
#include "Backend/Passes/PassRunner.h"
#include "Backend/SPIRV/Passes/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/IntegerDivision.h"

using namespace llvm;

namespace oclc::spirv {

bool isLegal(Type *Type) {
  switch (Type->getTypeID()) {
  case Type::VoidTyID:
  case Type::LabelTyID:
  case Type::MetadataTyID:
  case Type::PointerTyID:
  case Type::HalfTyID:
  case Type::FloatTyID:
  case Type::DoubleTyID:
  case Type::TargetExtTyID:
    return true;
  case Type::IntegerTyID:
    return is_contained({32U, 64U, 1U, 8U, 16U}, Type->getIntegerBitWidth());
  case Type::FixedVectorTyID:
    return is_contained({4U, 2U, 3U, 8U, 16U},
                        cast<FixedVectorType>(Type)->getNumElements()) &&
           !Type->isPtrOrPtrVectorTy() && isLegal(Type->getScalarType());
  case Type::ArrayTyID:
    return Type->getArrayNumElements() && isLegal(Type->getArrayElementType());
  case Type::StructTyID:
    return Type->isSized() &&
           Type->getStructNumElements() <= MaxStructMembers &&
           all_of(Type->subtypes(), isLegal);
  default:
    return false;
  }
}

static Type *illegalTypeIn(const Instruction &I) {
  if (!isLegal(I.getType()))
    return I.getType();
  for (const Value *Operand : I.operands())
    if (!isLegal(Operand->getType()))
      return Operand->getType();
  if (isa<BitCastInst>(I))
    for (Type *Side : {I.getType(), I.getOperand(0)->getType()})
      if (Side->isVectorTy() && Side->isIntOrIntVectorTy(1))
        return Side;
  return nullptr;
}

static Error lacksType(const Value &At, Type *Type) {
  std::string Name;
  raw_string_ostream(Name) << *Type;
  if (Type->isIntegerTy())
    Name = ("a " + Twine(Type->getIntegerBitWidth()) + "-bit integer").str();
  else if (Type->isFP128Ty())
    Name = "long double";
  return errorAt(At, "SPIR-V has no type for " + Name + " here");
}

static Error inlineIfIllegal(Function &F) {
  auto Types = F.getFunctionType()->subtypes();
  const auto *Illegal = find_if_not(Types, isLegal);
  if (F.isIntrinsic() ||
      (Illegal == Types.end() && F.arg_size() <= MaxParameters))
    return Error::success();
  for (User *User : to_vector(F.users()))
    if (auto *Call = dyn_cast<CallInst>(User);
        Call && Call->getCalledFunction() == &F && !F.isDeclaration()) {
      InlineFunctionInfo Unused;
      (void)InlineFunction(*Call, Unused, /*MergeAttributes=*/false, nullptr,
                           /*InsertLifetime=*/false);
    }
  if (F.use_empty() && !isKernel(F)) {
    F.eraseFromParent();
    return Error::success();
  }
  if (Illegal != Types.end())
    return lacksType(F, *Illegal);
  return errorAt(F, "SPIR-V allows at most " + Twine(MaxParameters) +
                        " parameters");
}

/// A cast from or to a vector, by way of one integer.
static Value *expandBitCast(IRBuilder<> &B, Value *Source, Type *To) {
  Type *Whole = B.getIntNTy(To->getPrimitiveSizeInBits());
  Value *Bits = Constant::getNullValue(Whole);
  if (auto *From = dyn_cast<FixedVectorType>(Source->getType())) {
    unsigned Width = From->getScalarSizeInBits();
    for (uint64_t N = 0; N < From->getNumElements(); ++N) {
      Value *Element = B.CreateBitCast(B.CreateExtractElement(Source, N),
                                       B.getIntNTy(Width));
      Bits = B.CreateOr(B.CreateShl(B.CreateZExt(Element, Whole), N * Width),
                        Bits);
    }
  } else {
    Bits = B.CreateBitCast(Source, Whole);
  }
  auto *Vector = dyn_cast<FixedVectorType>(To);
  if (!Vector)
    return B.CreateBitCast(Bits, To);
  Value *Result = PoisonValue::get(To);
  unsigned Width = To->getScalarSizeInBits();
  for (uint64_t N = 0; N < Vector->getNumElements(); ++N) {
    Value *Element =
        B.CreateTrunc(B.CreateLShr(Bits, N * Width), B.getIntNTy(Width));
    Result = B.CreateInsertElement(
        Result, B.CreateBitCast(Element, To->getScalarType()), N);
  }
  return Result;
}

/// What replaces a cast with an odd integer on one side and no integer on the
/// other, or null.
static Value *expandCast(IRBuilder<> &B, CastInst &Cast) {
  Value *Source = Cast.getOperand(0);
  Type *From = Cast.getSrcTy(), *To = Cast.getDestTy();
  if (isa<BitCastInst>(Cast) || From->isIntegerTy() == To->isIntegerTy() ||
      !isLegal(From->isIntegerTy() ? To : From))
    return nullptr;
  bool IsSigned = isa<SIToFPInst, FPToSIInst>(Cast);
  // Routines have taken those of up to 128 bits.
  if ((To->isFloatingPointTy() && From->getIntegerBitWidth() > 64) ||
      (From->isFloatingPointTy() && To->getIntegerBitWidth() > 64))
    return nullptr;
  if (From->isIntegerTy())
    return B.CreateCast(Cast.getOpcode(),
                        B.CreateIntCast(Source, B.getInt64Ty(), IsSigned), To);
  return B.CreateZExtOrTrunc(
      B.CreateCast(Cast.getOpcode(), Source, B.getInt64Ty()), To);
}

static SmallVector<Instruction *> illegalInstructions(Function &F) {
  SmallVector<Instruction *> Found;
  for (Instruction &I : instructions(F))
    if (illegalTypeIn(I))
      Found.push_back(&I);
  return Found;
}

static void replace(Instruction &I, Value *With) {
  I.replaceAllUsesWith(With);
  I.eraseFromParent();
}

static void removeOddVectors(Function &F) {
  bool HasOddVector = false;
  for (Instruction *I : illegalInstructions(F)) {
    Type *Illegal = illegalTypeIn(*I);
    HasOddVector |= Illegal && Illegal->isVectorTy();
    IRBuilder<> B(I);
    if (isa<BitCastInst>(I) && (I->getType()->isVectorTy() ||
                                I->getOperand(0)->getType()->isVectorTy()))
      replace(*I, expandBitCast(B, I->getOperand(0), I->getType()));
  }
  if (HasOddVector)
    PassRunner().run(F, "scalarizer<load-store>,dce");
}

static void simplifyOddIntegers(Function &F) {
  for (Instruction *I : illegalInstructions(F)) {
    IRBuilder<> B(I);
    unsigned Opcode = I->getOpcode();
    if (auto *Cast = dyn_cast<CastInst>(I)) {
      if (Value *Expanded = expandCast(B, *Cast))
        replace(*I, Expanded);
    } else if (Opcode == Instruction::SDiv || Opcode == Instruction::UDiv) {
      expandDivision(cast<BinaryOperator>(I));
    } else if (I->isIntDivRem()) {
      expandRemainder(cast<BinaryOperator>(I));
    }
  }
}

Error legalizeTypes(Module &M) {
  for (Function &F : make_early_inc_range(M))
    if (Error Failure = inlineIfIllegal(F))
      return Failure;
  SmallVector<Function *> Odd;
  for (Function &F : M)
    if (any_of(instructions(F), illegalTypeIn))
      Odd.push_back(&F);
  if (Odd.empty())
    return Error::success();

  for (Function *F : Odd) {
    removeOddVectors(*F);
    simplifyOddIntegers(*F);
  }
  // Division counts leading zeros.
  expandIntrinsics(M);
  for (Function *F : Odd) {
    splitIntegers(*F);
    for (Instruction *I : illegalInstructions(*F))
      return lacksType(*I, illegalTypeIn(*I));
  }
  return Error::success();
}

} // namespace oclc::spirv
