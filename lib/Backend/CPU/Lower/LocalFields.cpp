// An array of structs in local memory becomes an array for each member, in the
// same space, so that neighbouring indices are neighbours in memory:
//
//   x0 y0 z0 x1 y1 z1 ...   =>   x0 x1 ... y0 y1 ... z0 z1 ...
//
// Local memory lasts for one launch, and functions that name it are inlined, so
// nothing outside the kernel's body sees the layout.

#include "Backend/CPU/Lower/Lower.h"

#include "Backend/Passes/LocalMemory.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Operator.h"

#include <map>

using namespace llvm;

namespace oclc {

namespace {
struct Offset {
  SmallMapVector<Value *, APInt, 4> Terms;
  APInt Fixed = APInt(64, 0);
};
using Accesses = SmallVector<std::pair<Instruction *, Offset>>;
} // namespace

/// False if \p F does anything else with \p Pointer than access memory.
static bool findAccesses(Value &Pointer, const Offset &At, const Function &F,
                         Accesses &Found) {
  return all_of(Pointer.uses(), [&](const Use &U) {
    auto *I = dyn_cast<Instruction>(U.getUser());
    if (I && I->getFunction() != &F)
      return true;
    if (auto *Step = dyn_cast<GEPOperator>(U.getUser())) {
      Offset Further = At;
      return Step->collectOffset(F.getDataLayout(), 64, Further.Terms,
                                 Further.Fixed) &&
             findAccesses(*Step, Further, F, Found);
    }
    if (!I)
      return U.getUser()->use_empty();
    Found.emplace_back(I, At);
    return isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I) &&
           U.getOperandNo() == unsigned(isa<StoreInst>(I));
  });
}

static int64_t sizeOf(const Instruction &Access) {
  Type *T = isa<LoadInst, StoreInst>(Access) ? getLoadStoreType(&Access)
                                             : Access.getOperand(1)->getType();
  return Access.getDataLayout().getTypeStoreSize(T);
}

/// Whether the accesses are to at least two cells that do not overlap, at fixed
/// places in structs of \p Stride bytes.
static bool haveCells(const Accesses &Found, int64_t Stride, Align Alignment) {
  std::map<int64_t, int64_t> Cells;
  for (const auto &[I, At] : Found) {
    int64_t Size = sizeOf(*I);
    int64_t Start = mod(At.Fixed.getSExtValue(), Stride);
    auto IsWhole = [&](const APInt &Scale) { return Scale.srem(Stride) == 0; };
    if (!all_of(make_second_range(At.Terms), IsWhole) || !isPowerOf2_64(Size) ||
        Start % Size != 0 || Start + Size > Stride ||
        (I->isAtomic() && Alignment < uint64_t(Size)) ||
        Cells.try_emplace(Start, Size).first->second != Size)
      return false;
  }
  return Cells.size() > 1 &&
         all_of(zip(Cells, drop_begin(Cells)), [](auto Neighbours) {
           auto [Low, High] = Neighbours;
           return Low.first + Low.second <= High.first;
         });
}

static void split(GlobalVariable &Array, Function &F, Shortcuts &Allowed) {
  Type *Element = Array.getValueType();
  while (Element->isArrayTy())
    Element = Element->getArrayElementType();
  const DataLayout &Sizes = F.getDataLayout();
  int64_t Stride = Sizes.getTypeAllocSize(Element);
  Align Alignment = Array.getPointerAlignment(Sizes);
  Accesses Found;
  if (!Element->isStructTy() || Element == Array.getValueType() || !Stride ||
      !findAccesses(Array, {}, F, Found) ||
      !haveCells(Found, Stride, Alignment) ||
      !Allowed.take(Shortcut::LocalFields))
    return;
  int64_t Count = Sizes.getTypeAllocSize(Array.getValueType()) / Stride;
  for (const auto &[I, At] : Found) {
    IRBuilder<> B(I);
    int64_t Fixed = At.Fixed.getSExtValue();
    int64_t Start = mod(Fixed, Stride);
    Value *Index = B.getInt32((Fixed - Start) / Stride);
    for (const auto &[Term, Scale] : At.Terms)
      Index = B.CreateAdd(B.CreateMul(B.CreateSExtOrTrunc(Term, B.getInt32Ty()),
                                      B.getInt(Scale.sdiv(Stride).trunc(32))),
                          Index);
    int64_t Size = sizeOf(*I);
    Index = B.CreateAdd(Index, B.getInt32(Start / Size * Count));
    I->setOperand(isa<StoreInst>(I),
                  B.CreateInBoundsGEP(ArrayType::get(B.getInt8Ty(), Size),
                                      &Array,
                                      B.CreateSExt(Index, B.getInt64Ty())));
    if (isa<LoadInst, StoreInst>(I))
      setLoadStoreAlignment(I, commonAlignment(Alignment, Size));
  }
}

void splitLocalStructs(Function &F, Shortcuts &Allowed) {
  if (Allowed.allows(Shortcut::LocalFields))
    for (auto [Array, Place] : layOutLocalMemory(&F).Variables)
      split(*Array, F, Allowed);
}

} // namespace oclc
