// A float4 of sixteen work-items can be held in two ways:
//
//   xxxx... yyyy... zzzz... wwww...    split: each load and store transposes
//   xyzw xyzw ...                      whole: each use of an element does
//
// A kernel takes the one with fewer shuffles and spills. With whole vectors,
// fewer lanes fill a register.

#include "Backend/CPU/Prepare/Prepare.h"

#include "Backend/CPU/Analysis/CostModel.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Base/Types.h"
#include "Program/KernelInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace oclc {

/// What depends on an id. Control flow is not yet fit for ShapeAnalysis.
static SetVector<const Instruction *> findVarying(Function &F) {
  SetVector<const Instruction *> Varying;
  for (const Instruction &I : instructions(F)) {
    std::optional<Primitive> Which = primitiveOf(I);
    if (isa<AllocaInst>(I) || I.isAtomic() ||
        (Which && spreadOf(*Which) >= Spread::Consecutive))
      Varying.insert(&I);
  }
  for (size_t Next = 0; Next < Varying.size(); ++Next)
    for (const User *By : Varying[Next]->users())
      Varying.insert(cast<Instruction>(By));
  return Varying;
}

static Type *typeOf(const Instruction &I) {
  return isa<StoreInst>(I) ? getLoadStoreType(&I) : I.getType();
}

/// The shuffles that \p I takes if vectors stay whole, less those if they are
/// split.
static int extraShuffles(const Instruction &I) {
  int Count = elementCount(typeOf(I));
  if (isa<ExtractElementInst, InsertElementInst>(I))
    return isa<Constant>(I.getOperand(I.getNumOperands() - 1)) ? 2 : 100;
  if (I.getNumOperands() > 0 && isa<BitCastInst>(I) &&
      I.getOperand(0)->getType()->isIntOrIntVectorTy(1))
    return 4 * elementCount(I.getOperand(0)->getType());
  if (Count == 1)
    return 0;
  // LLVM takes many seconds over halves that do not fill their registers.
  if (Count == 3 && typeOf(I)->getScalarType()->isHalfTy())
    return 100;
  if (isa<LoadInst, StoreInst>(I))
    return getLoadStoreAddressSpace(&I) == PrivateSpace ? 2 * Count
                                                        : -2 * Count;
  bool SpreadsMask =
      isa<SelectInst>(I) && !I.getOperand(0)->getType()->isVectorTy();
  return isa<ShuffleVectorInst>(I) || SpreadsMask ? Count : 0;
}

/// A split value that takes half of all registers seldom stays in them.
static double spillsIfSplit(const Instruction &I, const SIMDTarget &Target) {
  if (!I.getType()->isVectorTy() || !isa<BinaryOperator, CallInst>(I))
    return 0;
  unsigned Registers = I.getType()->getPrimitiveSizeInBits() / 32;
  return 2 * Registers >= Target.RegisterCount ? Registers / 2.0 : 0;
}

std::optional<unsigned> keepsVectorsWhole(Function &F,
                                          const SIMDTarget &Target) {
  if (none_of(instructions(F),
              [](Instruction &I) { return typeOf(I)->isVectorTy(); }))
    return std::nullopt;
  LoopInfo Loops((DominatorTree(F)));
  double Extra = 0;
  double Bits = 0;
  double Operations = 0;
  for (const Instruction *I : findVarying(F)) {
    double Frequency = frequencyOf(*I->getParent(), Loops);
    Extra += Frequency * (extraShuffles(*I) - spillsIfSplit(*I, Target));
    Type *T = typeOf(*I);
    // Scalar integers are mostly indices, which stay scalar.
    if (T->isVectorTy() || T->isFloatingPointTy() ||
        isa<LoadInst, StoreInst>(I)) {
      Bits +=
          Frequency * F.getDataLayout().getTypeSizeInBits(T).getFixedValue();
      Operations += Frequency;
    }
  }
  return Extra < 0 ? std::optional(unsigned(Bits / Operations)) : std::nullopt;
}

} // namespace oclc
