#include "Backend/CPU/Vectorize/VectorCode.h"

#include "Backend/CPU/Base/LaneIntrinsics.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Vectorize/WidenMasks.h"
#include "Backend/Passes/Promotion.h"

using namespace llvm;

namespace oclc {

void optimizeVectorCode(Function &F, const SIMDTarget &Target,
                        PassRunner &Passes) {
  lowerLaneIntrinsics(Verified(F));
  promoteIfLarge(Verified(F));
  Passes.run(F, "mem2reg,dce,simplifycfg,early-cse,instsimplify,simplifycfg,"
                "loop-mssa(licm),adce");

  // Scalar loops have no vector work to hide the extensions of their counters.
  if (F.hasFnAttribute(marker::ScalarRegion))
    Passes.run(F, "loop(indvars)");
  if (!Target.HasMaskRegisters)
    widenMasks(Verified(F));
}

} // namespace oclc
