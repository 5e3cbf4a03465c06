#include "Backend/Startup/Memory.h"

#include "Program/KernelInfo.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"

using namespace llvm;

namespace oclc {

static constexpr uint64_t MaxBytesHeld = 4 << 20;

std::pair<GlobalVariable *, uint64_t>
ConstantMemory::locate(Constant *Address, uint64_t Size) const {
  APInt Offset(Layout.getIndexTypeSizeInBits(Address->getType()), 0);
  auto *Variable =
      dyn_cast<GlobalVariable>(Address->stripAndAccumulateConstantOffsets(
          Layout, Offset, /*AllowNonInbounds=*/true));
  if (!Variable || !Variable->hasDefinitiveInitializer() ||
      Variable->getAddressSpace() == LocalSpace)
    return {};
  uint64_t Whole = Layout.getTypeAllocSize(Variable->getValueType());
  if (Size > Whole || Offset.ugt(Whole - Size))
    return {};
  return {Variable, Offset.getZExtValue()};
}

std::optional<ConstantMemory::Bytes>
ConstantMemory::bytesToWrite(Constant *Address, uint64_t Size) {
  auto [Variable, Offset] = locate(Address, Size);
  if (!Variable)
    return std::nullopt;
  if (!Variables.contains(Variable)) {
    uint64_t Whole = Layout.getTypeAllocSize(Variable->getValueType());
    if ((BytesHeld += Whole) > MaxBytesHeld)
      return std::nullopt;
    std::vector<Byte> &All = Variables[Variable];
    for (uint64_t N = 0; N < Whole; ++N)
      All.push_back({Variable->getInitializer(), N});
  }
  return Bytes(Variables[Variable]).slice(Offset, Size);
}

bool ConstantMemory::store(Constant *Address, Constant *Value) {
  std::optional<Bytes> Target =
      bytesToWrite(Address, Layout.getTypeStoreSize(Value->getType()));
  for (auto [Offset, Each] : enumerate(Target.value_or(Bytes())))
    Each = {Value, Offset};
  return Target.has_value();
}

bool ConstantMemory::fill(Constant *To, Constant *Value, uint64_t Size) {
  std::optional<Bytes> Target = bytesToWrite(To, Size);
  llvm::fill(Target.value_or(Bytes()), Byte{Value, 0});
  return Target.has_value();
}

bool ConstantMemory::copy(Constant *To, Constant *From, uint64_t Size) {
  auto [Variable, First] = locate(From, Size);
  std::optional<Bytes> Target = bytesToWrite(To, Size);
  if (!Variable || !Target)
    return false;
  if (auto *Known = Variables.find(Variable); Known != Variables.end())
    memmove(Target->data(), Known->second.data() + First, Size * sizeof(Byte));
  else
    for (auto [Offset, Each] : enumerate(*Target))
      Each = {Variable->getInitializer(), First + Offset};
  return true;
}

Constant *ConstantMemory::assembleScalar(Bytes From, Type *T) {
  auto Read = [&](const Byte &At, Type *As) {
    return ConstantFoldLoadFromConst(At.Whole, As, APInt(64, At.Offset),
                                     Layout);
  };
  if (all_of(enumerate(From), [&](auto Each) {
        return Each.value().Whole == From[0].Whole &&
               Each.value().Offset == From[0].Offset + Each.index();
      }))
    return Read(From[0], T);
  APInt Bits(8 * From.size(), 0);
  for (auto [Index, Each] : enumerate(From)) {
    Constant *Part = Read(Each, Type::getInt8Ty(T->getContext()));
    if (auto *Number = dyn_cast_or_null<ConstantInt>(Part))
      Bits.insertBits(Number->getValue(), 8 * Index);
    else if (!isa_and_nonnull<UndefValue>(Part))
      return nullptr;
  }
  return Read({ConstantInt::get(T->getContext(), Bits), 0}, T);
}

bool ConstantMemory::isBlank(Bytes Padding) {
  return all_of(Padding, [&](Byte &Each) {
    Constant *Value =
        assembleScalar(Each, Type::getInt8Ty(Each.Whole->getContext()));
    return Value && (Value->isNullValue() || isa<UndefValue>(Value));
  });
}

/// One member of a union may have data where another has padding. With
/// \p KeepsAll, that is a failure.
Constant *ConstantMemory::assemble(Bytes From, Type *T, bool KeepsAll) {
  if (!T->isAggregateType()) {
    uint64_t Size = Layout.getTypeStoreSize(T);
    return KeepsAll && !T->isVectorTy() && !isBlank(From.drop_front(Size))
               ? nullptr
               : assembleScalar(From.take_front(Size), T);
  }
  auto *Struct = dyn_cast<StructType>(T);
  SmallVector<Constant *> Parts;
  uint64_t End = 0;
  for (uint64_t N : seq<uint64_t>(Struct ? Struct->getNumElements()
                                         : T->getArrayNumElements())) {
    Type *Part = T->getContainedType(Struct ? N : 0);
    uint64_t Size = Layout.getTypeAllocSize(Part);
    uint64_t Start =
        Struct ? Layout.getStructLayout(Struct)->getElementOffset(N) : End;
    Parts.push_back(assemble(From.slice(Start, Size), Part, KeepsAll));
    if (!Parts.back() || (KeepsAll && !isBlank(From.slice(End, Start - End))))
      return nullptr;
    End = Start + Size;
  }
  if (KeepsAll && !isBlank(From.drop_front(End)))
    return nullptr;
  return Struct ? ConstantStruct::get(Struct, Parts)
                : ConstantArray::get(cast<ArrayType>(T), Parts);
}

Constant *ConstantMemory::load(Constant *Address, Type *T) {
  uint64_t Size = Layout.getTypeStoreSize(T);
  auto [Variable, Offset] = locate(Address, Size);
  if (!Variable)
    return nullptr;
  if (auto *Known = Variables.find(Variable); Known != Variables.end())
    return assemble(Bytes(Known->second).slice(Offset, Size), T, false);
  return ConstantFoldLoadFromConst(Variable->getInitializer(), T,
                                   APInt(64, Offset), Layout);
}

Constant *ConstantMemory::valueOf(GlobalVariable &Variable) {
  return assemble(Variables[&Variable], Variable.getValueType(), true);
}

} // namespace oclc
