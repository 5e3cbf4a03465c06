// Chooses between LLVM's operations and the library's functions.
//
// A float `sqrt` that need not be correctly rounded becomes LLVM's, which keeps
// that permission where inlining would lose it. Operations that LLVM would
// leave to the C library, or approximate on a GPU, become calls of builtins.
// They come from SPIR-V and from Clang's `__builtin_` functions.

#include "Backend/GPU/Stages.h"

#include "Backend/Passes/Diagnostic.h"
#include "Builtins/Mangling.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace oclc {

static constexpr StringLiteral WithBuiltin[] = {
    "acos", "asin", "atan",  "atan2", "cos", "cosh", "exp",  "exp10", "exp2",
    "fmod", "log",  "log10", "log2",  "pow", "sin",  "sinh", "tan",   "tanh"};
static constexpr StringLiteral Unsupported[] = {"llrint", "llround", "lrint",
                                                "lround", "modf",    "powi",
                                                "sincos", "sincospi"};

/// The C library's name for the operation.
static StringRef nameOf(const Instruction &I) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return Intrinsic::getBaseName(Call->getIntrinsicID())
        .drop_front(strlen("llvm."));
  return I.getOpcode() == Instruction::FRem ? "fmod" : "";
}

static void callBuiltin(Instruction &I, StringRef Name) {
  Type *T = I.getType();
  const auto *Vector = dyn_cast<FixedVectorType>(T);
  MangledType Parameter{MangledType::Float, T->getScalarSizeInBits(),
                        Vector ? Vector->getNumElements() : 1};
  SmallVector<Value *, 2> Operands(isa<CallInst>(I) ? cast<CallInst>(I).args()
                                                    : I.operands());
  BuiltinSignature Signature{Name};
  Signature.Parameters.assign(Operands.size(), Parameter);
  CallInst *Call = IRBuilder<>(&I).CreateCall(
      I.getModule()->getOrInsertFunction(
          mangleBuiltin(Signature),
          FunctionType::get(T, SmallVector<Type *>(Operands.size(), T), false)),
      Operands);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  Call->copyFastMathFlags(&I);
  replaceInstruction(I, Call);
}

static bool isRoughSquareRoot(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->hasMetadata(LLVMContext::MD_fpmath) &&
         Call->getCalledFunction()->isDeclaration() &&
         builtinName(Call->getCalledFunction()->getName()) == "sqrt" &&
         Call->arg_size() == 1 &&
         Call->getArgOperand(0)->getType() == Call->getType();
}

Error lowerMathOperations(Module &M) {
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      StringRef Name = nameOf(I);
      if (is_contained(Unsupported, Name))
        return errorAt(I, "__builtin_" + Name + " is not supported on a GPU");
      if (is_contained(WithBuiltin, Name)) {
        callBuiltin(I, Name);
      } else if (isRoughSquareRoot(I)) {
        CallInst *Root = IRBuilder<>(&I).CreateUnaryIntrinsic(
            Intrinsic::sqrt, I.getOperand(0), &I);
        Root->copyMetadata(I, LLVMContext::MD_fpmath);
        replaceInstruction(I, Root);
      }
    }
  return Error::success();
}

} // namespace oclc
