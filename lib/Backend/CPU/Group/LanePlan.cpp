// Vectors of several registers hide latency and share the scalar work of a
// chunk. They pay as long as the values that a loop carries stay in registers,
// and rows are long enough to fill them.

#include "Backend/CPU/Group/LanePlan.h"

#include "Backend/CPU/Vectorize/ShapeAnalysis.h"
#include "Program/KernelInfo.h"

using namespace llvm;

namespace oclc {

/// In instructions. Above these, a kernel is compiled in one version only, and
/// in vectors of at most one and two registers.
static constexpr unsigned MaxSizeForTwoVersions = 3000;
static constexpr unsigned MaxSizeForTwoRegisters = 1200;
static constexpr unsigned MaxSizeForFourRegisters = 250;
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

/// The most registers, for one register's worth of lanes, that a loop without
/// inner loops carries or keeps from before. 0 if there is no loop.
static unsigned loopPressure(const ShapeAnalysis &Shapes) {
  const DataLayout &Sizes = Shapes.function().getDataLayout();
  unsigned Most = 0;
  for (const Loop *Each : Shapes.flow().loops().getLoopsInPreorder()) {
    if (!Each->isInnermost())
      continue;
    uint64_t Bytes = Shapes.flow().node(*Each->getHeader()).keepsMask() ? 0 : 4;
    for (const PHINode &Phi : Each->getHeader()->phis())
      if (Shapes(&Phi).isVarying())
        Bytes += Sizes.getTypeStoreSize(Phi.getType());
    Most = std::max<unsigned>({Most, 1, unsigned(divideCeil(Bytes, 4))});
  }
  return Most;
}

LanePlan planLanes(Function &F, const KernelInfo &Kernel, const GroupUse &Use,
                   const SIMDTarget &Target, unsigned Forced) {
  LanePlan Plan;
  Plan.Wide = Plan.Narrow = narrowWidth(Target, Forced);
  Plan.IsLinear = needsLinearLayout(Kernel, Use, Plan.Narrow);
  unsigned Size = F.getInstructionCount();
  Plan.HasWideVersion = Size <= MaxSizeForTwoVersions && Plan.Narrow > 1;
  if (Use.SubGroups || !Plan.HasWideVersion)
    return Plan;
  if (Forced) {
    Plan.Wide = Forced;
    return Plan;
  }

  unsigned Pressure = loopPressure(ShapeAnalysis(F, Plan.Narrow));
  unsigned Registers = 1;
  if (Size <= MaxSizeForTwoRegisters && 2 * Pressure <= Target.RegisterCount)
    Registers = 2;
  if (Size <= MaxSizeForFourRegisters && Pressure > 0 &&
      4 * Pressure <= Target.RegisterCount * 3 / 4)
    Registers = 4;
  Plan.Wide *= Registers;

  uint64_t Row = Use.Rows ? UsualRowSize : 32;
  if (uint64_t Required = Kernel.RequiredGroupSize[0])
    Row = Required & -Required;
  if (!Kernel.Code.IgnoresGroups)
    Plan.Wide = std::clamp<uint64_t>(Row, Plan.Narrow, Plan.Wide);
  return Plan;
}

} // namespace oclc
