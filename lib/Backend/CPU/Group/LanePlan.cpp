// Vectors of several registers hide latency and share the scalar work of a
// chunk. They pay as long as the values that a loop carries stay in registers,
// and rows are long enough to fill them. Each register, and each version, costs
// as much build time again.

#include "Backend/CPU/Group/LanePlan.h"

#include "Backend/CPU/Analysis/CostModel.h"
#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Base/Types.h"
#include "Backend/Native/Inline.h"
#include "Backend/Passes/LocalMemory.h"
#include "Program/KernelInfo.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace oclc {

/// In vector instructions. Above these, a kernel is compiled in one version
/// only, and in vectors of at most two registers.
static constexpr unsigned MaxSizeForTwoVersions = 500;
static constexpr unsigned MaxSizeForFourRegisters = 176;
/// Without a loop, four registers only pay by sharing the work of a chunk.
static constexpr unsigned MaxStraightSize = 24;
/// For the private arrays of all lanes together.
static constexpr uint64_t CachedPrivateBytes = 32 << 10;
static constexpr uint64_t MaxPrivateBytes = 4 << 20;
/// Groups of two dimensions are seldom wider, and those of one seldom shorter.
static constexpr unsigned UsualRowSize = 16;
static constexpr unsigned UsualGroupSize = 64;

bool needsLinearLayout(const KernelInfo &Kernel, const GroupUse &Use,
                       unsigned Narrow) {
  // The order of a sum must not depend on what optimisation has left.
  if (Use.SumsGroup)
    return Use.SubGroups;
  auto [X, Y, Z] = Kernel.RequiredGroupSize;
  // With rows that are whole sub-groups, both layouts are the same.
  if (X && Kernel.NeedsUniformGroups && (X % Narrow == 0 || Y * Z == 1))
    return false;
  return Use.SubGroups || (Use.Any && X && 2 * X < Narrow && Y * Z > 1);
}

static unsigned registersOf(Type *T, const ShapeAnalysis &Shapes,
                            const SIMDTarget &Target) {
  if (!T->isSized())
    return 1;
  return divideCeil(Shapes.function().getDataLayout().getTypeSizeInBits(T) *
                        Shapes.width(),
                    Target.RegisterBits);
}

namespace {
/// The vector instructions that a kernel becomes in the narrow version.
struct Work {
  Work(const ShapeAnalysis &Shapes, const SIMDTarget &Target);

  unsigned Size = 0;
  /// Of instructions that each wait for the one before.
  unsigned LongestChain = 0;
};
} // namespace

Work::Work(const ShapeAnalysis &Shapes, const SIMDTarget &Target) {
  DenseMap<const Value *, unsigned> Chains;
  for (const BasicBlock *Block : Shapes.flow().order())
    for (const Instruction &I : *Block) {
      const Value *Pointer = getLoadStorePointerOperand(&I);
      unsigned Own = 0;
      if (Pointer && !Shapes(Pointer).isUniform()) {
        bool Gathers = isIrregular(I, Shapes);

        Own = registersOf(getLoadStoreType(&I), Shapes, Target) *
              (Gathers ? 6 : 3);
      } else if (I.isTerminator()) {
        Own = Shapes.diverges(*Block) ? 4 : 1;
      } else if (Shapes.hoped(&I).isVarying() &&
                 !isa<GetElementPtrInst, BitCastInst, ExtractElementInst,
                      InsertElementInst, PHINode>(I)) {
        Own = registersOf(I.getType(), Shapes, Target);
      }
      Size += Own;
      unsigned Before = 0;
      for (const Value *Operand : I.operands())
        Before = std::max(Before, Chains.lookup(Operand));
      LongestChain = std::max(LongestChain, Chains[&I] = Before + (Own > 0));
    }
}

/// The most bits that the varying values of \p Block take at a time, in a lane.
static uint64_t liveBitsIn(const BasicBlock &Block,
                           const ShapeAnalysis &Shapes) {
  SmallPtrSet<const Value *, 32> Live;
  uint64_t Now = 0;
  uint64_t Most = 0;
  for (const Instruction &I : reverse(Block)) {
    if (isa<PHINode>(I))
      break;
    if (Live.erase(&I))
      Now -= I.getType()->getPrimitiveSizeInBits();
    for (const Value *Operand : I.operands())
      if (const auto *Source = dyn_cast<Instruction>(Operand);
          Source && Source->getParent() == &Block &&
          Shapes.hoped(Source).isVarying() && Live.insert(Source).second)
        Now += Source->getType()->getPrimitiveSizeInBits();
    Most = std::max(Most, Now);
  }
  return Most;
}

/// Whether the values of some block need more registers than there are.
static bool spills(const ShapeAnalysis &Shapes, const SIMDTarget &Target) {
  return any_of(Shapes.flow().order(), [&](const BasicBlock *Block) {
    return liveBitsIn(*Block, Shapes) * Shapes.width() / Target.RegisterBits >
           Target.RegisterCount;
  });
}

static bool hasBarrier(const Loop &Around) {
  return any_of(Around.blocks(), [](const BasicBlock *Block) {
    return any_of(*Block, [](const Instruction &I) {
      return primitiveOf(I) == Primitive::Barrier;
    });
  });
}

/// The most registers of lanes that suit a loop without inner loops.
static unsigned registersFor(const Loop &Around, const ShapeAnalysis &Shapes,
                             const SIMDTarget &Target) {
  bool Diverges = !Shapes.flow().node(*Around.getHeader()).keepsMask();
  unsigned Carried = Diverges;

  for (const PHINode &Phi : Around.getHeader()->phis())
    if (Shapes(&Phi).isVarying())
      Carried += registersOf(Phi.getType(), Shapes, Target);
  unsigned Most = 4 * Carried <= Target.RegisterCount * 3 / 4 ? 4
                  : 2 * Carried <= Target.RegisterCount       ? 2
                                                              : 1;
  // A gather takes a cache line for each lane, and leaves no latency to hide
  // unless it waits for the iteration before, as in a table-driven checksum.
  SmallVector<const Instruction *> Irregular;
  for (const BasicBlock *Block : Around.blocks())
    for (const Instruction &I : *Block)
      if (isIrregular(I, Shapes))
        Irregular.push_back(&I);
  if (Irregular.empty() || hasBarrier(Around))
    return Most;
  if (Diverges)
    return Irregular.size() == 1 ? Most : 1;
  size_t Waiting = count_if(Irregular, [&](const Instruction *Access) {
    return waitsForLoad(*Access, Around);
  });
  return 2 * Waiting >= Irregular.size() ? Most : 1;
}

/// Whether \p I calls one of the program's functions, or one of the library
/// that works on memory, as those of images do.
static bool callsOut(const Instruction &I) {
  const Function *Callee = definedCallee(I);
  return Callee &&
         (isFromProgram(*Callee) || (!Callee->onlyAccessesArgMemory() &&
                                     !Callee->hasFnAttribute(Attribute::Cold)));
}

static uint64_t privateBytes(Function &F) {
  uint64_t Bytes = 0;
  for (Function *Each : callTree(&F))
    for (const Instruction &I : instructions(Each))
      if (const auto *Array = dyn_cast<AllocaInst>(&I))
        Bytes += *Array->getAllocationSize(F.getDataLayout());
  return Bytes;
}

/// The most lanes that a row is likely to fill.
static uint64_t likelyRowSize(Function &F, const KernelInfo &Kernel,
                              const KernelCode &Code, const GroupUse &Use,
                              bool IsLinear) {
  if (Code.IgnoresGroups)
    return UINT64_MAX;
  auto [X, Y, Z] = Kernel.RequiredGroupSize;
  if (uint64_t Required = IsLinear ? X * Y * Z : X)
    return Required & -Required;
  if (!Use.Rows)
    return UsualGroupSize;
  // A tile in local memory is seldom narrower than the group.
  uint64_t Narrowest = UINT64_MAX;
  for (auto [Tile, Offset] : layOutLocalMemory(&F).Variables) {
    Type *Row = Tile->getValueType();
    while (Row->isArrayTy() && Row->getArrayElementType()->isArrayTy())
      Row = Row->getArrayElementType();
    if (Row != Tile->getValueType())
      Narrowest = std::min(Narrowest, Row->getArrayNumElements());
  }
  return Narrowest >= 2 * UsualRowSize && Narrowest < 4 * UsualRowSize
             ? 2 * UsualRowSize
             : UsualRowSize;
}

/// Two registers of whole vectors, unless one keeps the processor busy and two
/// would spill.
static unsigned wholeVectorLanes(Function &F, unsigned Bits,
                                 const SIMDTarget &Target, unsigned Most) {
  auto Filling = [&](unsigned Registers) {
    return std::clamp(bit_floor(Registers * Target.RegisterBits / Bits), 1U,
                      Most);
  };
  // With one lane, nothing would count as varying.
  unsigned Lanes = std::max(Filling(2), 2U);
  Work Code(ShapeAnalysis(F, Lanes), Target);
  double Size = Code.Size * Filling(2) / double(Lanes);
  return Filling(
      Size > 2 * MaxSizeForTwoVersions && Size > 6 * Code.LongestChain ? 1 : 2);
}

LanePlan planLanes(Function &F, const KernelInfo &Kernel,
                   const KernelCode &Form, const GroupUse &Use,
                   std::optional<unsigned> VectorBits, const SIMDTarget &Target,
                   unsigned Forced, const Shortcuts &Allowed) {
  LanePlan Plan;
  Plan.Wide = Plan.Narrow = narrowWidth(Kernel, Use, Target, Forced);
  Plan.IsLinear = Use.IsLinear;
  Plan.MayUseOneLane = !Use.SubGroups && !Use.SumsGroup && !Forced;
  if (Plan.MayUseOneLane && VectorBits)
    Plan.Wide = Plan.Narrow =
        wholeVectorLanes(F, *VectorBits, Target, Plan.Narrow);
  if (uint64_t Row =
          Plan.IsLinear ? Kernel.requiredItems() : Kernel.RequiredGroupSize[0];
      Row && Plan.MayUseOneLane && !Form.IgnoresGroups)
    Plan.Wide = Plan.Narrow = std::min<uint64_t>(Plan.Narrow, bit_ceil(Row));
  uint64_t Private = std::max<uint64_t>(privateBytes(F), 1);
  if (Plan.MayUseOneLane)
    Plan.Wide = Plan.Narrow = std::clamp<uint64_t>(
        bit_floor(MaxPrivateBytes / Private), 1, Plan.Narrow);
  ShapeAnalysis Shapes(F, Plan.Narrow);
  Work Code(Shapes, Target);
  // Without mask registers, masks cost enough to spend more on avoiding them.
  unsigned Budget = MaxSizeForTwoVersions * (Target.HasMaskRegisters ? 1 : 2);
  Plan.HasWideVersion = Code.Size <= Budget &&
                        Allowed.allows(Shortcut::Guards) &&
                        (Plan.Narrow > 1 || !Forced);
  if (Use.SubGroups || Forced) {
    Plan.Wide = Use.SubGroups || !Plan.HasWideVersion ? Plan.Narrow : Forced;
    return Plan;
  }

  // The calls run one register at a time, and take masks anyway.
  if (any_of(instructions(F), callsOut)) {
    Plan.HasWideVersion = false;
    return Plan;
  }
  const LoopInfo &Loops = Shapes.flow().loops();
  unsigned Registers = 1;
  if ((Plan.HasWideVersion || Code.Size < 3 * Code.LongestChain) &&
      2 * Plan.Narrow * Private <= CachedPrivateBytes &&
      !spills(Shapes, Target))
    Registers =
        Code.Size <= (Loops.empty() ? MaxStraightSize : MaxSizeForFourRegisters)
            ? 4
            : 2;
  for (const Loop *Each : Loops.getLoopsInPreorder())
    if (Each->isInnermost())
      Registers = std::min(Registers, registersFor(*Each, Shapes, Target));
  Plan.Wide =
      std::clamp<uint64_t>(likelyRowSize(F, Kernel, Form, Use, Plan.IsLinear),
                           Plan.Narrow, Plan.Wide * Registers);
  if (Plan.Wide == 1)
    Plan.HasWideVersion = false;
  if (!Plan.HasWideVersion)
    Plan.Narrow = Plan.Wide;
  return Plan;
}

static Cycles estimateWide(Function &Region, unsigned Width) {
  ShapeAnalysis Shapes(Region, Width);
  Shapes.assumeGuards();
  return estimateCycles(Shapes);
}

LanePlan planRegion(Function &Region, LanePlan Plan, const SIMDTarget &Target,
                    Shortcuts &Allowed) {
  if (!Plan.MayUseOneLane || Plan.Narrow == 1)
    return Plan;
  ShapeAnalysis Shapes(Region, Plan.Narrow);
  if (Shapes.flow().loops().empty() &&
      Work(Shapes, Target).Size > MaxStraightSize)
    Plan.Wide = std::min(Plan.Wide, 2 * Plan.Narrow);
  Cycles Estimate = estimateCycles(Shapes);
  Cycles Masked = Estimate;
  // An index such as `id / 32` is regular only up to some width.
  if (Plan.HasWideVersion) {
    Estimate = estimateWide(Region, Plan.Wide);
    for (unsigned Width = Plan.Wide / 2;
         Width >= Plan.Narrow && Estimate.Irregular > 0; Width /= 2)
      if (Cycles Fewer = estimateWide(Region, Width);
          Fewer.Irregular < Estimate.Irregular &&
          Fewer.InLanes < Estimate.InLanes) {
        Estimate = Fewer;
        Plan.Wide = Width;
      }
  }
  // Where masks cost nothing, a version must do more than drop them.
  if (Target.HasMaskRegisters && Plan.Wide == Plan.Narrow &&
      Estimate.InLanes > 0.8 * Masked.InLanes)
    Plan.HasWideVersion = false;
  // The estimate knows little of latency, which lanes hide.
  if (Estimate.InLanes > 1.3 * Estimate.OneLane && Estimate.Irregular > 10 &&
      Allowed.take(Shortcut::ScalarRegions)) {
    Plan.Narrow = 1;
    Plan.HasWideVersion = false;
  }
  return Plan;
}

} // namespace oclc
