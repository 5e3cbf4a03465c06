// Vectors of several registers hide latency and share the scalar work of a
// chunk. They pay as long as the values that a loop carries stay in registers,
// and rows are long enough to fill them. Each register, and each version, costs
// as much build time again.

#include "Backend/CPU/Group/LanePlan.h"

#include "Backend/CPU/Vectorize/CostModel.h"
#include "Backend/CPU/Vectorize/Lanes.h"
#include "Program/KernelInfo.h"

using namespace llvm;

namespace oclc {

/// In vector instructions. Above these, a kernel is compiled in one version
/// only, and in vectors of at most two registers.
static constexpr unsigned MaxSizeForTwoVersions = 500;
static constexpr unsigned MaxSizeForFourRegisters = 150;
/// Two-dimensional groups are seldom wider.
static constexpr unsigned UsualRowSize = 16;

unsigned narrowWidth(const SIMDTarget &Target, unsigned Forced) {
  return Forced ? std::min(Forced, Target.lanes()) : Target.lanes();
}

bool needsLinearLayout(const KernelInfo &Kernel, const GroupUse &Use,
                       unsigned Narrow) {
  auto [X, Y, Z] = Kernel.RequiredGroupSize;
  // With rows that are whole sub-groups, both layouts are the same.
  if (X && Kernel.NeedsUniformGroups && (X % Narrow == 0 || Y * Z == 1))
    return false;
  return Use.SubGroups || (Use.Any && X && 2 * X < Narrow && Y * Z > 1);
}

namespace {
/// Of the narrow version.
struct Profile {
  /// Vector instructions, a measure of build time.
  unsigned Size = 0;
  /// Vector instructions that each wait for the one before.
  unsigned LongestChain = 0;
  /// The most registers that a loop without inner loops carries. 0 if there is
  /// no loop.
  unsigned Pressure = 0;
  /// Whether it calls a library function that works on memory.
  bool CallsOut = false;
};
} // namespace

static Profile profileOf(const ShapeAnalysis &Shapes,
                         const SIMDTarget &Target) {
  const DataLayout &Sizes = Shapes.function().getDataLayout();
  auto Registers = [&](Type *T) -> unsigned {
    return T->isSized()
               ? divideCeil(Sizes.getTypeSizeInBits(T) * Shapes.width(),
                            Target.RegisterBits)
               : 1;
  };
  Profile Result;
  DenseMap<const Value *, unsigned> Chains;
  for (const BasicBlock *Block : Shapes.flow().order())
    for (const Instruction &I : *Block) {
      unsigned Size = 0;
      if (getLoadStorePointerOperand(&I) &&
          !Shapes(getLoadStorePointerOperand(&I)).isUniform())
        Size =
            Registers(getLoadStoreType(&I)) * (isIrregular(I, Shapes) ? 6 : 3);
      else if (I.isTerminator())
        Size = Shapes.diverges(*Block) ? 4 : 1;
      else if (Shapes.hoped(&I).isVarying() &&
               !isa<GetElementPtrInst, BitCastInst, ExtractElementInst,
                    InsertElementInst, PHINode>(I))
        Size = Registers(I.getType());
      Result.Size += Size;
      unsigned Before = 0;
      for (const Value *Operand : I.operands())
        Before = std::max(Before, Chains.lookup(Operand));
      Result.LongestChain =
          std::max(Result.LongestChain, Chains[&I] = Before + (Size > 0));
      const auto *Call = dyn_cast<CallInst>(&I);
      Result.CallsOut |= Call && Call->getCalledFunction() &&
                         !Call->getCalledFunction()->isDeclaration() &&
                         !Call->doesNotAccessMemory() &&
                         !Call->hasFnAttr(Attribute::Cold);
    }
  for (const Loop *Each : Shapes.flow().loops().getLoopsInPreorder()) {
    if (!Each->isInnermost())
      continue;
    unsigned Carried =
        Shapes.flow().node(*Each->getHeader()).keepsMask() ? 0 : 1;
    for (const PHINode &Phi : Each->getHeader()->phis())
      if (Shapes(&Phi).isVarying())
        Carried += Registers(Phi.getType());
    Result.Pressure = std::max({Result.Pressure, 1U, Carried});
  }
  return Result;
}

/// The most lanes that a row is likely to fill.
static uint64_t likelyRowSize(const KernelInfo &Kernel, const GroupUse &Use,
                              bool IsLinear) {
  if (Kernel.Code.IgnoresGroups)
    return UINT64_MAX;
  auto [X, Y, Z] = Kernel.RequiredGroupSize;
  if (uint64_t Required = IsLinear ? X * Y * Z : X)
    return Required & -Required;
  return Use.Rows ? UsualRowSize : 32;
}

LanePlan planLanes(Function &F, const KernelInfo &Kernel, const GroupUse &Use,
                   const SIMDTarget &Target, unsigned Forced) {
  LanePlan Plan;
  Plan.Wide = Plan.Narrow = narrowWidth(Target, Forced);
  Plan.IsLinear = needsLinearLayout(Kernel, Use, Plan.Narrow);
  Plan.MayUseOneLane = !Use.SubGroups && !Forced;
  if (Plan.MayUseOneLane && Use.VectorBits)
    Plan.Wide = Plan.Narrow = std::clamp(
        bit_floor(2 * Target.RegisterBits / *Use.VectorBits), 1U, Plan.Narrow);
  Profile Code = profileOf(ShapeAnalysis(F, Plan.Narrow), Target);
  // Without mask registers, masks cost enough to spend more on avoiding them.
  unsigned Budget = MaxSizeForTwoVersions * (Target.HasMaskRegisters ? 1 : 2);
  Plan.HasWideVersion = Code.Size <= Budget && (Plan.Narrow > 1 || !Forced);
  if (Use.SubGroups || Forced) {
    Plan.Wide = Use.SubGroups || !Plan.HasWideVersion ? Plan.Narrow : Forced;
    return Plan;
  }

  unsigned Registers = 1;
  if (!Code.CallsOut && 2 * Code.Pressure <= Target.RegisterCount &&
      (Plan.HasWideVersion || Code.Size < 3 * Code.LongestChain))
    Registers = 2;
  if (Registers == 2 && Code.Size <= MaxSizeForFourRegisters &&
      Code.Pressure > 0 && 4 * Code.Pressure <= Target.RegisterCount * 3 / 4)
    Registers = 4;
  Plan.Wide = std::clamp<uint64_t>(likelyRowSize(Kernel, Use, Plan.IsLinear),
                                   Plan.Narrow, Plan.Wide * Registers);
  if (Code.CallsOut || Plan.Wide == 1)
    Plan.HasWideVersion = false;
  if (!Plan.HasWideVersion)
    Plan.Narrow = Plan.Wide;
  return Plan;
}

LanePlan planRegion(Function &Region, LanePlan Plan) {
  if (!Plan.MayUseOneLane || Plan.Narrow == 1)
    return Plan;
  // The estimate knows little of latency, which lanes hide.
  Cycles Estimate = estimateCycles(ShapeAnalysis(Region, Plan.Narrow));
  if (Estimate.InLanes > 2.5 * Estimate.OneLane && Estimate.Irregular > 10) {
    Plan.Narrow = 1;
    Plan.HasWideVersion = false;
  }
  return Plan;
}

} // namespace oclc
