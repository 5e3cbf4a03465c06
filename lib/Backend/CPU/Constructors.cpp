#include "Backend/CPU/Constructors.h"

#include "Program/LaunchABI.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

static Function &createFunction(Module &M, FunctionType *Signature,
                                const Twine &Name, IRBuilderBase &B) {
  Function *F =
      Function::Create(Signature, GlobalValue::InternalLinkage, Name, M);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
  return *F;
}

Function &wrapSingleLaunch(Function &Entry, const KernelCode &Code) {
  Module &M = *Entry.getParent();
  IRBuilder<> B(M.getContext());
  // No command is there to take the output.
  Function &NoPrintf = createFunction(
      M, FunctionType::get(B.getInt32Ty(), false), "printf.fails", B);
  B.CreateRet(B.getInt32(-1));

  Launch Single = {.GlobalSize = {1, 1, 1},
                   .LocalSize = {1, 1, 1},
                   .NumGroups = {1, 1, 1},
                   .WorkDim = 1};
  Single.ScratchSize = Code.privateSize(Single.LocalSize);
  static_assert(offsetof(Launch, Printf) + sizeof(void *) == sizeof(Launch));
  Constant *Fields = ConstantStruct::getAnon(
      {ConstantDataArray::get(M.getContext(),
                              ArrayRef(reinterpret_cast<uint8_t *>(&Single),
                                       offsetof(Launch, Printf))),
       &NoPrintf});
  auto *Shared = new GlobalVariable(M, Fields->getType(), true,
                                    GlobalValue::PrivateLinkage, Fields);
  Type *Bytes = ArrayType::get(B.getInt8Ty(), Single.ScratchSize);
  auto *Scratch =
      new GlobalVariable(M, Bytes, false, GlobalValue::PrivateLinkage,
                         Constant::getNullValue(Bytes));

  Entry.setLinkage(GlobalValue::InternalLinkage);
  Function &Wrapper = createFunction(M, FunctionType::get(B.getVoidTy(), false),
                                     Entry.getName() + ".run", B);
  B.CreateCall(&Entry,
               {Shared, Scratch, Scratch, B.getInt64(0), B.getInt64(1)});
  B.CreateRetVoid();
  return Wrapper;
}

} // namespace oclc
