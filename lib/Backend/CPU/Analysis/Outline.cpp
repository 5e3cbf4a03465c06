#include "Backend/CPU/Analysis/Outline.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace oclc {

static constexpr uint64_t BuiltinSize = 10;

Outline Outlines::operator()(const Function &F) {
  if (F.isDeclaration()) {
    StringRef Name = F.getName();
    return {F.isIntrinsic() ? 0 : BuiltinSize, 0,
            Name.contains("barrier") || Name.contains("work_group_") ||
                Name.contains("sub_group_")};
  }
  if (auto Found = Known.find(&F); Found != Known.end())
    return Found->second;
  Outline Own;
  uint64_t Below = 0;
  for (const Instruction &I : instructions(F)) {
    ++Own.InlinedSize;
    if (const auto *Variable = dyn_cast<AllocaInst>(&I);
        Variable && Variable->getAllocatedType()->isAggregateType())
      Own.PrivateSize = SaturatingAdd<uint64_t>(
          Own.PrivateSize,
          F.getDataLayout().getTypeAllocSize(Variable->getAllocatedType()));
    const Function *Callee =
        isa<CallInst>(I) ? cast<CallInst>(I).getCalledFunction() : nullptr;
    if (!Callee)
      continue;
    Outline Inner = (*this)(*Callee);
    Own.InlinedSize += Inner.InlinedSize;
    Own.MayMeet |= Inner.MayMeet;
    Below = std::max(Below, Inner.PrivateSize);
  }
  Own.InlinedSize = std::min<uint64_t>(Own.InlinedSize, UINT32_MAX);
  Own.PrivateSize = SaturatingAdd(Own.PrivateSize, Below);
  return Known[&F] = Own;
}

} // namespace oclc
