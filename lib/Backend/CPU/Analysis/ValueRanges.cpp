#include "Backend/CPU/Analysis/ValueRanges.h"

#include "Backend/CPU/Base/Primitives.h"
#include "Program/KernelInfo.h"

using namespace llvm;

namespace oclc {

ValueRanges::ValueRanges(Function &F, const KernelInfo &Kernel, bool IsLinear)
    : Analyses(F), Conditions(&Analyses.Assumptions, &F.getDataLayout()) {
  for (const PrimitiveCall &Each : primitiveCalls(F)) {
    if (Each.Which != Primitive::Position && Each.Which != Primitive::RowId)
      continue;
    if (uint64_t End = IsLinear ? Kernel.requiredItems()
                                : Kernel.RequiredGroupSize[Each.dimension()])
      Ids.emplace_back(Each.Call)->addRangeRetAttr(
          {APInt(64, 0), APInt(64, End)});
  }
}

ValueRanges::~ValueRanges() {
  for (CallInst *Id : Ids)
    Id->removeRetAttr(Attribute::Range);
}

ConstantRange ValueRanges::at(Value &V, Instruction &User) {
  ScalarEvolution &Evolution = Analyses.Evolution;
  return Evolution.getSignedRange(Evolution.getSCEV(&V))
      .intersectWith(
          Conditions.getConstantRange(&V, &User, /*UndefAllowed=*/false),
          ConstantRange::Signed);
}

} // namespace oclc
