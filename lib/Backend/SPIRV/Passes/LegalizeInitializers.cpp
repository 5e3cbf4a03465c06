// An initialiser is one instruction for each aggregate, with at most 65535
// words and only types that SPIR-V has. One that does not fit is rebuilt as
// packed structs with the same bytes:
//
//   [70000 x i32] [...]   =>   <{ [8192 x i32], ..., [4464 x i32] }> <{...}>
//   i128 1                =>   [16 x i8] c"\01\00..."
//
// Uses need no change, as each casts the variable's address to what it needs.

#include "Backend/SPIRV/Passes/LegalTypes.h"
#include "Backend/SPIRV/Passes/Passes.h"
#include "Program/KernelInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc::spirv {

static constexpr size_t MaxElements = 65532;

static Constant *zeroBytes(LLVMContext &Context, uint64_t Size) {
  if (Size == 0)
    return ConstantStruct::getAnon(Context, {});
  return Constant::getNullValue(ArrayType::get(Type::getInt8Ty(Context), Size));
}

/// \p Parts one after the other.
static Constant *concatenate(LLVMContext &Context, ArrayRef<Constant *> Parts) {
  constexpr size_t Chunk = 8192;
  static_assert(Chunk <= MaxStructMembers);
  if (Parts.size() > Chunk) {
    SmallVector<Constant *> Chunks;
    for (size_t First = 0; First < Parts.size(); First += Chunk)
      Chunks.push_back(
          concatenate(Context, Parts.drop_front(First).take_front(Chunk)));
    return concatenate(Context, Chunks);
  }
  if (!Parts.empty() &&
      all_equal(map_range(Parts, [](Constant *C) { return C->getType(); })))
    return ConstantArray::get(ArrayType::get(Parts[0]->getType(), Parts.size()),
                              Parts);
  return ConstantStruct::getAnon(Context, Parts, /*Packed=*/true);
}

/// Returns \p C, or a constant with the same size and bytes.
static Constant *legalize(Constant *C, const DataLayout &Layout) {
  Type *Type = C->getType();
  LLVMContext &Context = C->getContext();
  auto *Data = dyn_cast<ConstantDataSequential>(C);
  bool IsShort = Data ? Data->getNumElements() <= MaxElements
                      : C->getNumOperands() <= MaxElements;
  bool Fits = IsShort && isLegal(Type);
  if (Fits && !isa<ConstantAggregate>(C))
    return C;
  uint64_t Size = Layout.getTypeAllocSize(Type);
  if (C->isNullValue() || isa<UndefValue>(C))
    return zeroBytes(Context, Size);

  SmallVector<Constant *> Parts;
  if (!Type->isAggregateType() && !Type->isVectorTy()) {
    APInt Bits = isa<ConstantFP>(C)
                     ? cast<ConstantFP>(C)->getValue().bitcastToAPInt()
                     : C->getUniqueInteger();
    for (uint64_t Byte = 0; Byte < Size; ++Byte)
      Parts.push_back(ConstantInt::get(
          Context, Bits.zext(8 * Size).extractBits(8, 8 * Byte)));
    return concatenate(Context, Parts);
  }

  uint64_t End = 0;
  auto PadTo = [&](uint64_t Offset) {
    if (Offset > End)
      Parts.push_back(zeroBytes(Context, Offset - End));
    End = Offset;
  };
  for (unsigned N = 0; Constant *Element = C->getAggregateElement(N); ++N) {
    if (auto *Struct = dyn_cast<StructType>(Type))
      PadTo(Layout.getStructLayout(Struct)->getElementOffset(N));
    Parts.push_back(legalize(Element, Layout));
    Fits &= Parts.back() == Element;
    End += Layout.getTypeAllocSize(Element->getType());
  }
  PadTo(Size);
  return Fits ? C : concatenate(Context, Parts);
}

/// Clang leaves a compound literal at program scope in the private space, and
/// casts its address. That cast and ours fold into one.
static void moveToGlobalSpace(GlobalVariable &Old) {
  auto *New = new GlobalVariable(
      *Old.getParent(), Old.getValueType(), Old.isConstant(), Old.getLinkage(),
      Old.getInitializer(), "", &Old, GlobalValue::NotThreadLocal, GlobalSpace);
  New->copyAttributesFrom(&Old);
  New->takeName(&Old);
  Old.replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(New, Old.getType()));
  Old.eraseFromParent();
}

void legalizeInitializers(Module &M) {
  for (GlobalVariable &Variable : make_early_inc_range(M.globals()))
    if (Variable.hasInitializer() && Variable.hasLocalLinkage() &&
        Variable.getAddressSpace() == PrivateSpace)
      moveToGlobalSpace(Variable);
  const DataLayout &Layout = M.getDataLayout();
  for (GlobalVariable &Variable : M.globals()) {
    if (!Variable.hasInitializer())
      continue;
    Constant *Legal = legalize(Variable.getInitializer(), Layout);
    if (Legal == Variable.getInitializer())
      continue;
    Variable.setAlignment(Layout.getValueOrABITypeAlignment(
        Variable.getAlign(), Variable.getValueType()));
    Variable.replaceInitializer(Legal);
  }
}

} // namespace oclc::spirv
