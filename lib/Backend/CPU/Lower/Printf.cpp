// printf packs its arguments into private memory, and calls Launch::Printf with
// a constant table that describes them.

#include "Backend/CPU/Lower/Lower.h"

#include "Backend/CPU/Base/Primitives.h"
#include "Program/LaunchABI.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

static void lower(CallInst &Call) {
  Module &M = *Call.getModule();
  const DataLayout &Layout = M.getDataLayout();
  SmallVector<PrintfArgument> Descriptions;
  Align Largest;
  uint32_t Size = 0;
  for (const Value *Argument : drop_begin(Call.args())) {
    Type *T = Argument->getType();
    const auto *Vector = dyn_cast<FixedVectorType>(T);
    Largest = std::max(Largest, Layout.getABITypeAlign(T));
    Size = alignTo(Size, Layout.getABITypeAlign(T));
    Descriptions.push_back(
        {Size, uint8_t(Layout.getTypeStoreSize(T->getScalarType())),
         uint8_t(Vector ? Vector->getNumElements() : 1), T->isFPOrFPVectorTy(),
         T->isPointerTy()});
    Size += Layout.getTypeAllocSize(T);
  }
  Constant *Bytes = ConstantDataArray::get(
      M.getContext(),
      ArrayRef(reinterpret_cast<const uint8_t *>(Descriptions.data()),
               Descriptions.size_in_bytes()));
  auto *Table = new GlobalVariable(M, Bytes->getType(), true,
                                   GlobalValue::PrivateLinkage, Bytes);
  Table->setAlignment(Align(alignof(PrintfArgument)));

  IRBuilder<> B(&Call.getFunction()->getEntryBlock().front());
  AllocaInst *Data = B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Size));
  Data->setAlignment(Largest);
  B.SetInsertPoint(&Call);
  for (auto [Argument, Where] : zip(drop_begin(Call.args()), Descriptions))
    B.CreateStore(Argument, B.CreatePtrAdd(Data, B.getInt64(Where.Offset)));
  Value *Shared = createQuery(B, Primitive::LaunchBase);
  Value *Arguments[] = {Shared, Call.getArgOperand(0), Table,
                        B.getInt32(Descriptions.size()), Data};
  auto *Signature = FunctionType::get(
      Call.getType(),
      to_vector(map_range(Arguments, std::mem_fn(&Value::getType))), false);
  Value *Print =
      loadLaunchField(B, Shared, B.getPtrTy(), offsetof(Launch, Printf));
  Call.replaceAllUsesWith(B.CreateCall(Signature, Print, Arguments));
  Call.eraseFromParent();
}

void lowerPrintf(Function &F) {
  Function *Printf = F.getParent()->getFunction("printf");
  if (!Printf)
    return;
  for (User *U : make_early_inc_range(Printf->users()))
    if (auto *Call = dyn_cast<CallInst>(U); Call && Call->getFunction() == &F)
      lower(*Call);
}

} // namespace oclc
