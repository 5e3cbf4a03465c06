// Work-items run in the order of their linear id, so a collective is a running
// total, which the vectoriser updates once for each chunk:
//
//   total = first chunk ? identity : total
//   scan = atomicrmw op total, x
//   reduction = total
//   barrier
//
// `reduction` is the same in the whole group as far as analysis can tell, so it
// crosses the barrier in a group variable, where the last chunk's value stays.

#include "Backend/CPU/Prepare/Prepare.h"

#include "Backend/CPU/Base/Primitives.h"

using namespace llvm;

namespace oclc {

/// The numbering is that of Builtins/Primitives.h.
static AtomicRMWInst::BinOp operationOf(const CallInst &Call) {
  constexpr AtomicRMWInst::BinOp OnIntegers[] = {
      AtomicRMWInst::Add, AtomicRMWInst::Min, AtomicRMWInst::Max,
      AtomicRMWInst::UMin, AtomicRMWInst::UMax};
  constexpr AtomicRMWInst::BinOp OnFloats[] = {
      AtomicRMWInst::FAdd, AtomicRMWInst::FMin, AtomicRMWInst::FMax};
  uint64_t Number = cast<ConstantInt>(Call.getArgOperand(2))->getZExtValue();
  return Call.getType()->isIntegerTy() ? OnIntegers[Number] : OnFloats[Number];
}

void lowerCollectives(Function &F) {
  for (const PrimitiveCall &Each : primitiveCalls(F)) {
    if (Each.Which != Primitive::GroupReduce &&
        Each.Which != Primitive::GroupScan)
      continue;
    CallInst &Call = *Each.Call;
    IRBuilder<> B(&Call);
    Type *T = Call.getType();
    GlobalVariable *Total = createGroupVariable(*F.getParent(), T, "total");
    Value *IsFirst = createQuery(B, Primitive::IsFirstChunk);
    B.CreateStore(
        B.CreateSelect(IsFirst, Call.getArgOperand(1), B.CreateLoad(T, Total)),
        Total);
    Value *Result =
        B.CreateAtomicRMW(operationOf(Call), Total, Call.getArgOperand(0),
                          std::nullopt, AtomicOrdering::Monotonic);
    if (Each.Which == Primitive::GroupReduce)
      Result = B.CreateLoad(T, Total);
    createStop(B, Primitive::Barrier);
    Each.replaceWith(Result);
  }
}

} // namespace oclc
