// Rebuilds a SPIR module with a GPU's address spaces and calling conventions.
//
// Private, local and generic pointers all become flat ones. That keeps the size
// of every pointer at 64 bits and its null at zero, as the front end assumed
// when it laid out structs, although AMD's private and local pointers have 32
// bits and address zero is valid in both. Only variables and kernel parameters
// are in their real spaces, each behind a cast:
//
//   kernel k(local int *p) { *p = 1; }
//     =>   k(ptr addrspace(3) %p) { store 1, addrspacecast %p to ptr }
//
// LLVM's inference then takes the casts away wherever it can follow a pointer.
// Images, samplers and events become 64-bit integers. For NVIDIA, constant
// memory becomes global memory that is known not to change.

#include "Backend/GPU/Stages.h"

#include "Backend/Native/OpaqueToInteger.h"
#include "Backend/Native/Structors.h"
#include "Backend/Passes/KernelDescription.h"
#include "Builtins/Mangling.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace oclc {
namespace {

/// The driver aligns a local argument only as the kernel asks. Programs cast
/// such pointers, and C++ and SPIR-V may leave the alignment unsaid.
void alignLocalArgument(Argument &Parameter) {
  constexpr Align OfLargestType = Align::Constant<128>();
  Align Wanted =
      std::max(Parameter.getParamAlign().value_or(OfLargestType), Align(16));
  Parameter.removeAttr(Attribute::Alignment);
  Parameter.addAttr(
      Attribute::getWithAlignment(Parameter.getContext(), Wanted));
}

class Retargeter final : OpaqueToInteger, ValueMaterializer {
public:
  Retargeter(Module &M, Vendor Maker)
      : M(M), Context(M.getContext()), IsAMD(Maker == Vendor::AMD),
        SpaceOfConstants(IsAMD ? GPUConstantSpace : GlobalSpace) {}

  void run() {
    dropLinkerHints(M);
    SmallVector<GlobalObject *> Old(make_pointer_range(M.global_objects()));
    SmallVector<GlobalObject *> New;
    for (GlobalObject *Object : Old) {
      auto *F = dyn_cast<Function>(Object);
      New.push_back(F ? declare(*F) : declare(*cast<GlobalVariable>(Object)));
      Values[Object] = ConstantExpr::getPointerBitCastOrAddrSpaceCast(
          New.back(), remapType(Object->getType()));
    }
    for (auto [From, To] : zip(Old, New)) {
      if (From->isDeclaration())
        continue;
      if (auto *Variable = dyn_cast<GlobalVariable>(From))
        cast<GlobalVariable>(To)->setInitializer(
            map(Variable->getInitializer()));
      else
        define(*cast<Function>(To), *cast<Function>(From));
    }
    eraseReplaced(Old, New);
  }

private:
  Type *remapType(Type *T) override {
    if (!T->isPointerTy())
      return OpaqueToInteger::remapType(T);
    unsigned Space = T->getPointerAddressSpace();
    return PointerType::get(Context, Space == GlobalSpace     ? GlobalSpace
                                     : Space == ConstantSpace ? SpaceOfConstants
                                                              : FlatSpace);
  }

  /// A cast may now lead from a space to itself.
  Value *materialize(Value *V) override {
    auto *Cast = dyn_cast<ConstantExpr>(V);
    if (!Cast || Cast->getOpcode() != Instruction::AddrSpaceCast)
      return nullptr;
    Type *To = remapType(Cast->getType());
    return Cast->getOperand(0)->isNullValue()
               ? Constant::getNullValue(To)
               : ConstantExpr::getPointerBitCastOrAddrSpaceCast(
                     map(Cast->getOperand(0)), To);
  }

  Constant *map(Constant *C) {
    return MapValue(C, Values, RF_None, this, this);
  }

  GlobalObject *declare(GlobalVariable &Old) {
    unsigned Space = Old.getAddressSpace() == ConstantSpace ? SpaceOfConstants
                     : Old.getAddressSpace() == LocalSpace  ? LocalSpace
                                                            : GlobalSpace;
    auto *New = new GlobalVariable(
        M, remapType(Old.getValueType()), Old.isConstant(), Old.getLinkage(),
        nullptr, "", nullptr, Old.getThreadLocalMode(), Space);
    New->takeName(&Old);
    New->setAlignment(Old.getAlign());
    New->setUnnamedAddr(Old.getUnnamedAddr());
    return New;
  }

  Type *kernelParameter(const Argument &Old) {
    Type *T = Old.getType();
    if (T->isPointerTy() && T->getPointerAddressSpace() == LocalSpace)
      return T;
    if (IsAMD && (T->isTargetExtTy() || Old.hasByValAttr()))
      return PointerType::get(Context, GPUConstantSpace);
    return remapType(T);
  }

  GlobalObject *declare(Function &Old) {
    auto *Signature = cast<FunctionType>(remapType(Old.getFunctionType()));
    StringRef Name = Old.getName();
    if (Intrinsic::ID ID =
            Name.consume_front("__oclc_intrinsic.")
                ? Intrinsic::lookupIntrinsicID(("llvm." + Name).str())
                : Old.getIntrinsicID()) {
      SmallVector<Type *> Overloads;
      Intrinsic::getIntrinsicSignature(ID, Signature, Overloads);
      return Intrinsic::getOrInsertDeclaration(&M, ID, Overloads);
    }
    if (isKernel(Old)) {
      SmallVector<Type *> Parameters;
      for (const Argument &Parameter : Old.args())
        Parameters.push_back(kernelParameter(Parameter));
      Signature = FunctionType::get(Old.getReturnType(), Parameters, false);
    }
    Function *New = Function::Create(Signature, Old.getLinkage(), "", M);
    New->takeName(&Old);
    return New;
  }

  /// What the body sees of a parameter. For AMD a function copies a struct
  /// itself, as the code generator would take a flat address for a private one.
  Value *receive(IRBuilderBase &B, Argument &New, const Argument &Old) {
    if (!IsAMD || !Old.hasByValAttr())
      return B.CreatePointerCast(&New, remapType(Old.getType()));
    Type *Struct = remapType(Old.getParamByValType());
    AllocaInst *Copy = B.CreateAlloca(Struct, FlatSpace);
    Copy->setAlignment(Old.getParamAlign().value_or(Copy->getAlign()));
    B.CreateMemCpy(Copy, Copy->getAlign(), &New, Copy->getAlign(),
                   M.getDataLayout().getTypeAllocSize(Struct));
    return Copy;
  }

  void define(Function &New, Function &Old) {
    BasicBlock *Prologue = BasicBlock::Create(Context, "", &New);
    IRBuilder<> B(Prologue);
    for (auto [From, To] : zip(Old.args(), New.args()))
      Values[&From] = receive(B, To, From);
    SmallVector<ReturnInst *> Returns;
    CloneFunctionInto(&New, &Old, Values,
                      CloneFunctionChangeType::LocalChangesOnly, Returns, "",
                      nullptr, this, this);
    BasicBlock *Entry = Prologue->getNextNode();
    Entry->splice(Entry->begin(), Prologue);
    Prologue->eraseFromParent();

    New.setAttributes(Old.getAttributes());
    New.removeFnAttr("frame-pointer");
    New.setCallingConv(!isKernel(Old) ? CallingConv::C
                       : IsAMD        ? CallingConv::AMDGPU_KERNEL
                                      : CallingConv::PTX_Kernel);
    for (auto [From, Parameter] : zip(Old.args(), New.args()))
      if (From.getType() == PointerType::get(Context, ConstantSpace)) {
        Parameter.addAttr(Attribute::NoAlias);
        Parameter.addAttr(Attribute::ReadOnly);
      } else if (isKernel(Old) &&
                 From.getType() == PointerType::get(Context, LocalSpace)) {
        alignLocalArgument(Parameter);
      } else if (Type *Struct = Parameter.getParamByValType()) {
        Parameter.removeAttr(Attribute::ByVal);
        if (!IsAMD || isKernel(Old))
          Parameter.addAttr(Attribute::get(
              Context, IsAMD ? Attribute::ByRef : Attribute::ByVal,
              remapType(Struct)));
      }
    for (Instruction &I : make_early_inc_range(instructions(New)))
      adjust(I);
  }

  void adjust(Instruction &I) {
    // Real kernels pun types freely.
    I.setMetadata(LLVMContext::MD_tbaa, nullptr);
    IRBuilder<> B(&I);
    auto *Call = dyn_cast<CallInst>(&I);
    auto *Variable = dyn_cast<AllocaInst>(&I);
    if (isa<AddrSpaceCastInst>(I) &&
        I.getType() == I.getOperand(0)->getType()) {
      replaceInstruction(I, I.getOperand(0));
    } else if (Variable && IsAMD) {
      AllocaInst *Private =
          B.CreateAlloca(Variable->getAllocatedType(), AMDPrivateSpace);
      Private->setAlignment(Variable->getAlign());
      replaceInstruction(I, B.CreateAddrSpaceCast(Private, I.getType()));
    } else if (IsAMD && I.isLifetimeStartOrEnd()) {
      // These may not name a variable through a cast.
      I.eraseFromParent();
    } else if (Call && builtinName(Call->getCalledOperand()->getName()) ==
                           "__oclc_opaque_bits") {
      replaceInstruction(I, Call->getArgOperand(0));
    } else if (Call) {
      for (unsigned Index = 0; IsAMD && Index < Call->arg_size(); ++Index)
        if (Call->isByValArgument(Index)) {
          Call->removeParamAttr(Index, Attribute::ByVal);
          Call->setTailCall(false);
        }
      // Clang calls everything convergent; an intrinsic knows better.
      Call->setCallingConv(CallingConv::C);
      if (Call->isInlineAsm() || isa<IntrinsicInst>(Call))
        Call->setNotConvergent();
      if (Call->isInlineAsm())
        Call->addFnAttr(Attribute::WillReturn);
    }
  }

  /// An intrinsic that takes no pointers is its own replacement.
  static void eraseReplaced(ArrayRef<GlobalObject *> Old,
                            ArrayRef<GlobalObject *> New) {
    SmallPtrSet<GlobalObject *, 32> Kept(from_range, New);
    for (GlobalObject *Object : Old) {
      if (Kept.contains(Object))
        continue;
      Object->replaceAllUsesWith(PoisonValue::get(Object->getType()));
      Object->eraseFromParent();
    }
  }

  Module &M;
  LLVMContext &Context;
  bool IsAMD;
  unsigned SpaceOfConstants;
  ValueToValueMapTy Values;
};

} // namespace

void retargetForGPU(Module &M, Vendor Maker) { Retargeter(M, Maker).run(); }

} // namespace oclc
