#include "Backend/CPU/Prepare/ArrayAccesses.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace oclc {

static bool follow(Value &Pointer, const ArrayOffset &At, const Function &F,
                   ArrayAccesses &Found) {
  return all_of(Pointer.uses(), [&](const Use &U) {
    auto *I = dyn_cast<Instruction>(U.getUser());
    if (I && I->getFunction() != &F)
      return true;
    if (auto *Step = dyn_cast<GEPOperator>(U.getUser())) {
      ArrayOffset Further = At;
      return Step->collectOffset(F.getDataLayout(), 64, Further.Terms,
                                 Further.Fixed) &&
             follow(*Step, Further, F, Found);
    }
    if (!I)
      return U.getUser()->use_empty();
    Found.emplace_back(I, At);
    return isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I) &&
           U.getOperandNo() == unsigned(isa<StoreInst>(I));
  });
}

bool findAccesses(GlobalVariable &Array, const Function &F,
                  ArrayAccesses &Found) {
  return follow(Array, {}, F, Found);
}

Value *createCellAddress(IRBuilderBase &B, GlobalVariable &Array, int64_t Size,
                         const CellIndex &At) {
  Value *Index = B.getInt32(0);
  for (auto [Term, Scale] : At.Terms)
    Index = B.CreateAdd(B.CreateMul(B.CreateSExtOrTrunc(Term, B.getInt32Ty()),
                                    B.getInt32(uint32_t(Scale))),
                        Index);
  Index = B.CreateAdd(Index, B.getInt32(uint32_t(At.Fixed)));
  return B.CreateInBoundsGEP(ArrayType::get(B.getInt8Ty(), Size), &Array,
                             B.CreateSExt(Index, B.getInt64Ty()));
}

} // namespace oclc
