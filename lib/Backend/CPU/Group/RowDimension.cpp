// Many kernels index a matrix as a[get_global_id(0)][get_global_id(1)], so that
// neighbours in memory are neighbours in dimension 1. The runtime exchanges the
// two dimensions of the range, and the kernel exchanges them back.

#include "Backend/CPU/Group/RowDimension.h"

#include "Backend/CPU/Analysis/CostModel.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Program/KernelInfo.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace oclc {

static void swapDimensions(Function &F) {
  for (const PrimitiveCall &Each : primitiveCalls(F)) {
    IRBuilder<> B(Each.Call);
    switch (Each.Which) {
    case Primitive::Position:
      Each.replaceWith(createQuery(B, Primitive::RowId, 1));
      break;
    case Primitive::RowId:
      if (Each.dimension() == 1)
        Each.replaceWith(createQuery(B, Primitive::Position));
      break;
    case Primitive::GlobalSize:
    case Primitive::GlobalOffset:
    case Primitive::GroupOrigin:
    case Primitive::GroupId:
    case Primitive::NumGroups:
    case Primitive::LocalSize:
    case Primitive::EnqueuedLocalSize:
      if (Each.dimension() < 2)
        Each.Call->setArgOperand(0, B.getInt32(1 - Each.dimension()));
      break;
    default:
      break;
    }
  }
}

static SmallPtrSet<const Instruction *, 8>
irregularAccesses(const ShapeAnalysis &Shapes) {
  SmallPtrSet<const Instruction *, 8> Found;
  for (const Instruction &I : instructions(Shapes.function()))
    if (isIrregular(I, Shapes))
      Found.insert(&I);
  return Found;
}

static void followMemory(Function &F, unsigned Width, KernelCode &Code) {
  // Groups that the host chooses may be flat, so more must be gained.
  double Gain = Code.IgnoresGroups ? 0.85 : 0.5;
  ShapeAnalysis Given(F, Width);
  auto IrregularAsGiven = irregularAccesses(Given);
  if (IrregularAsGiven.empty())
    return;
  double CyclesAsGiven = estimateCycles(Given).InLanes;
  swapDimensions(F);
  ShapeAnalysis Swapped(F, Width);
  auto IrregularSwapped = irregularAccesses(Swapped);
  // Dimension 1 may only number a few batches, unless memory follows it.
  auto IsConsecutive = [&](const Instruction *I) {
    return !IrregularSwapped.contains(I) &&
           !Swapped.hoped(getLoadStorePointerOperand(I)).isUniform();
  };
  bool Helps = any_of(IrregularAsGiven, IsConsecutive);
  Code.SwapsDimensions =
      Helps && estimateCycles(Swapped).InLanes < Gain * CyclesAsGiven;
  Code.PrefersTiles = Code.SwapsDimensions ? !IrregularSwapped.empty() : Helps;
  if (!Code.SwapsDimensions)
    swapDimensions(F);
}

void chooseRowDimension(Function &F, const GroupUse &Use, unsigned Width,
                        KernelInfo &Kernel, KernelCode &Code,
                        Shortcuts &Allowed) {
  if (!Allowed.allows(Shortcut::SwapDimensions) || Code.Waits || !Use.Rows ||
      Use.SubGroups || Use.Collectives || Use.IsLinear ||
      (Kernel.RequiredGroupSize[0] && !Code.IgnoresGroups &&
       Kernel.RequiredGroupSize[1] <
           std::min<uint64_t>(Kernel.RequiredGroupSize[0], Width)))
    return;
  if (Code.IgnoresGroups || (Use.LocalIds[0] && Use.LocalIds[1])) {
    followMemory(F, Width, Code);
  } else if (Use.LocalIds[1]) {
    // Work-items that are not told apart in dimension 0 come in columns.
    Code.SwapsDimensions = true;
    swapDimensions(F);
  }
  if (Code.SwapsDimensions && Allowed.take(Shortcut::SwapDimensions))
    std::swap(Kernel.RequiredGroupSize[0], Kernel.RequiredGroupSize[1]);
}

} // namespace oclc
