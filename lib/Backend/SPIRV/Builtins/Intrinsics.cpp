// Those of LLVM's intrinsics that are one instruction in SPIR-V. The passes
// have expanded the others.

#include "Backend/SPIRV/Builtins/BuiltinCall.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace OpenCLLIB;

namespace oclc::spirv {

static constexpr struct {
  Intrinsic::ID Intrinsic;
  Entrypoints Op;
  /// The arguments after these are flags for the optimiser.
  unsigned Operands;
} Extended[] = {
    // clang-format off
    {Intrinsic::fma, Fma, 3},
    {Intrinsic::fabs, Fabs, 1},        {Intrinsic::copysign, Copysign, 2},
    {Intrinsic::minnum, Fmin, 2},      {Intrinsic::maxnum, Fmax, 2},
    {Intrinsic::minimumnum, Fmin, 2},  {Intrinsic::maximumnum, Fmax, 2},
    {Intrinsic::floor, Floor, 1},      {Intrinsic::ceil, Ceil, 1},
    {Intrinsic::trunc, Trunc, 1},      {Intrinsic::round, Round, 1},
    {Intrinsic::rint, Rint, 1},        {Intrinsic::nearbyint, Rint, 1},
    {Intrinsic::roundeven, Rint, 1},   {Intrinsic::sqrt, Sqrt, 1},
    {Intrinsic::abs, SAbs, 1},
    {Intrinsic::smin, SMin, 2},        {Intrinsic::smax, SMax, 2},
    {Intrinsic::umin, UMin, 2},        {Intrinsic::umax, UMax, 2},
    {Intrinsic::sadd_sat, SAdd_sat, 2}, {Intrinsic::uadd_sat, UAdd_sat, 2},
    {Intrinsic::ssub_sat, SSub_sat, 2}, {Intrinsic::usub_sat, USub_sat, 2},
    {Intrinsic::ctlz, Clz, 1},         {Intrinsic::cttz, Ctz, 1},
    {Intrinsic::ctpop, Popcount, 1},
    // clang-format on
};

static Id writeCopy(const BuiltinCall &Call, MemCpyInst &Copy) {
  WordList Operands = {Call.typedPointer(0), Call.typedPointer(1),
                       Call.value(2)};
  // Before SPIR-V 1.4, one alignment holds for both sides.
  Operands.append(memoryAccess(std::min(Copy.getDestAlign().valueOrOne(),
                                        Copy.getSourceAlign().valueOrOne()),
                               Copy.isVolatile()));
  return Call.emit(spv::OpCopyMemorySized, Operands);
}

Id writeIntrinsic(const BuiltinCall &Call) {
  for (const auto &Row : Extended) {
    if (Row.Intrinsic != Call.Call.getIntrinsicID())
      continue;
    WordList Operands;
    for (unsigned N = 0; N < Row.Operands; ++N)
      Operands.push_back(Call.Writer.splat(Call.argument(N), Call.Result));
    return Call.emitExtended(Row.Op, Operands);
  }
  if (auto *Copy = dyn_cast<MemCpyInst>(&Call.Call))
    return writeCopy(Call, *Copy);
  return Call.Writer.fail("SPIR-V has no counterpart of '" + Call.Name + "'");
}

} // namespace oclc::spirv
