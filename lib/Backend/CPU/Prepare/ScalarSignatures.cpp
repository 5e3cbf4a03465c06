// A function that stays out of line takes and returns the elements of
// its vectors, so that neither side of a call has to transpose them:
//
//   <4 x i32> f(<2 x i32>)   =>   {i32, i32, i32, i32} f.elements(i32, i32)
//
// The original becomes a wrapper, and is inlined.

#include "Backend/CPU/Prepare/Prepare.h"

#include "Backend/CPU/Base/Types.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace oclc {

Function &passVectorsAsElements(Function &F) {
  if (none_of(F.getFunctionType()->subtypes(), IsaPred<VectorType>))
    return F;
  LLVMContext &Context = F.getContext();
  SmallVector<Type *> Parameters;
  for (Type *T : F.getFunctionType()->params())
    Parameters.append(elementCount(T), T->getScalarType());
  Type *Result = F.getReturnType();
  bool ReturnsVector = Result->isVectorTy();
  Type *Fields =
      ReturnsVector ? StructType::get(
                          Context, SmallVector<Type *>(elementCount(Result),
                                                       Result->getScalarType()))
                    : Result;
  Function &Body = *Function::Create(
      FunctionType::get(Fields, Parameters, false),
      GlobalValue::InternalLinkage, F.getName() + ".elements", F.getParent());
  Body.addFnAttrs(AttrBuilder(Context, F.getAttributes().getFnAttrs()));
  Body.setSubprogram(F.getSubprogram());
  F.setSubprogram(nullptr);
  Body.splice(Body.end(), &F);

  IRBuilder<> B(&Body.front().front());
  Argument *Next = Body.arg_begin();
  for (Argument &Parameter : F.args())
    Parameter.replaceAllUsesWith(
        assemble(B, Parameter.getType(), [&](unsigned) { return Next++; }));
  for (BasicBlock &Block : Body) {
    auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
    if (!Return || !ReturnsVector)
      continue;
    B.SetInsertPoint(Return);
    SmallVector<Value *> Elements;
    appendElements(B, Return->getReturnValue(), Elements);
    B.CreateAggregateRet(Elements.data(), Elements.size());
    Return->eraseFromParent();
  }

  B.SetInsertPoint(BasicBlock::Create(Context, "", &F));
  B.SetCurrentDebugLocation({});
  SmallVector<Value *> Arguments;
  for (Argument &Parameter : F.args())
    appendElements(B, &Parameter, Arguments);
  Value *Call = B.CreateCall(&Body, Arguments);
  if (ReturnsVector)
    Call = assemble(B, Result, [&](unsigned Index) {
      return B.CreateExtractValue(Call, Index);
    });
  B.CreateRet(Result->isVoidTy() ? nullptr : Call);
  for (User *By : make_early_inc_range(F.users())) {
    InlineFunctionInfo Info;
    InlineFunction(*cast<CallInst>(By), Info);
  }
  F.eraseFromParent();
  return Body;
}

} // namespace oclc
