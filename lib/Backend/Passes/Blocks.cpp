// Clang passes a block as a function and the address of its captures. The
// runtime launches kernels, so each block gets one that takes the captures as a
// struct, and the builtins get its number:
//
//   __enqueue_kernel_basic(q, flags, range, f, &captures)
//   =>  __oclc_enqueue_block(q, range, 0, null, null, 7, &captures, null)
//       kernel __oclc_block.7(struct captures c, local void *...) { f(&c, ...);
//       }
//
// The flags go, as a child always starts after all work-items of its parent.

#include "Backend/Passes/Blocks.h"

#include "Backend/Passes/Diagnostic.h"
#include "Program/EnqueueABI.h"
#include "Program/KernelInfo.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {
namespace {

struct BlockBuiltin {
  StringLiteral Name;
  DeviceService Service;
  /// Which argument is the function. The captures' address follows it.
  unsigned BlockAt;
  unsigned ArgumentCount;
};

constexpr BlockBuiltin Builtins[] = {
    {"__enqueue_kernel_basic", ServeEnqueueKernel, 3, 5},
    {"__enqueue_kernel_varargs", ServeEnqueueKernel, 3, 7},
    {"__enqueue_kernel_basic_events", ServeEnqueueKernel, 6, 8},
    {"__enqueue_kernel_events_varargs", ServeEnqueueKernel, 6, 10},
    {"__get_kernel_work_group_size_impl", ServeGroupSize, 0, 2},
    {"__get_kernel_preferred_work_group_size_multiple_impl", ServeGroupMultiple,
     0, 2},
    {"__get_kernel_sub_group_count_for_ndrange_impl", ServeSubGroupCount, 1, 3},
    {"__get_kernel_max_sub_group_size_for_ndrange_impl", ServeSubGroupSize, 1,
     3},
};

/// The number of each block, by its function and the size of its captures.
using Numbers = DenseMap<std::pair<Function *, uint64_t>, unsigned>;

} // namespace

static bool takesCaptures(const Function &F) {
  return !F.arg_empty() && F.getArg(0)->getType() ==
                               PointerType::get(F.getContext(), GenericSpace);
}

static void createKernel(Function &Body, uint64_t Size, Align Alignment,
                         unsigned Number) {
  IRBuilder<> B(Body.getContext());
  SmallVector<Type *> Parameters(Body.getFunctionType()->params());
  Parameters[0] = B.getPtrTy();
  Function *Kernel =
      Function::Create(FunctionType::get(B.getVoidTy(), Parameters, false),
                       GlobalValue::ExternalLinkage,
                       BlockKernelPrefix + Twine(Number), Body.getParent());
  Kernel->setCallingConv(CallingConv::SPIR_KERNEL);
  Kernel->addFnAttrs(
      AttrBuilder(B.getContext(), Body.getAttributes().getFnAttrs()));
  Kernel->addParamAttrs(0, AttrBuilder(B.getContext())
                               .addByValAttr(ArrayType::get(
                                   B.getInt8Ty(), std::max<uint64_t>(Size, 1)))
                               .addAlignmentAttr(Alignment));
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", Kernel));
  SmallVector<Value *> Arguments(make_pointer_range(Kernel->args()));
  Arguments[0] = B.CreateAddrSpaceCast(Arguments[0], B.getPtrTy(GenericSpace));
  B.CreateCall(&Body, Arguments)->setCallingConv(CallingConv::SPIR_FUNC);
  B.CreateRetVoid();
}

static Value *callLibrary(IRBuilder<> &B, StringRef Name,
                          ArrayRef<Value *> Arguments) {
  auto Types = to_vector(map_range(Arguments, std::mem_fn(&Value::getType)));
  FunctionCallee Callee = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      Name, FunctionType::get(B.getInt32Ty(), Types, false));
  cast<Function>(Callee.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  CallInst *Call = B.CreateCall(Callee, Arguments);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  return Call;
}

static Value *replacementFor(CallInst &Call, const BlockBuiltin &Builtin,
                             unsigned Number) {
  IRBuilder<> B(&Call);
  auto ArgumentIf = [&](bool IsThere, unsigned N, Type *T) {
    return IsThere ? Call.getArgOperand(N) : Constant::getNullValue(T);
  };
  unsigned At = Builtin.BlockAt;
  if (Builtin.Service != ServeEnqueueKernel)
    return callLibrary(B, "__oclc_query_block",
                       {B.getInt32(Builtin.Service), B.getInt32(Number),
                        ArgumentIf(At == 1, 0, B.getPtrTy())});
  bool HasEvents = At == 6, HasLocals = Call.arg_size() > At + 2;
  Type *Generic = B.getPtrTy(GenericSpace);
  return callLibrary(B, "__oclc_enqueue_block",
                     {Call.getArgOperand(0), Call.getArgOperand(2),
                      ArgumentIf(HasEvents, 3, B.getInt32Ty()),
                      ArgumentIf(HasEvents, 4, Generic),
                      ArgumentIf(HasEvents, 5, Generic), B.getInt32(Number),
                      Call.getArgOperand(At + 1),
                      ArgumentIf(HasLocals, At + 3, B.getPtrTy())});
}

static Error lower(CallInst &Call, const BlockBuiltin &Builtin,
                   Numbers &Known) {
  if (Call.arg_size() != Builtin.ArgumentCount)
    return errorAt(Call, "'" + Builtin.Name + "' has the wrong arguments");
  const DataLayout &Layout = Call.getDataLayout();
  auto *Body = dyn_cast<Function>(
      Call.getArgOperand(Builtin.BlockAt)->stripPointerCasts());
  Value *Captures =
      Call.getArgOperand(Builtin.BlockAt + 1)->stripPointerCasts();
  uint64_t Size = 0;
  if (!Body || !takesCaptures(*Body) ||
      !getObjectSize(Captures, Size, Layout, nullptr))
    return errorAt(Call, "the block must be known at compile time");
  auto [Entry, IsNew] = Known.try_emplace({Body, Size}, Known.size());
  if (IsNew)
    createKernel(*Body, Size, Captures->getPointerAlignment(Layout),
                 Entry->second);
  Call.replaceAllUsesWith(replacementFor(Call, Builtin, Entry->second));
  Call.eraseFromParent();
  return Error::success();
}

Error lowerBlocks(Module &M) {
  Numbers Known;
  for (const BlockBuiltin &Builtin : Builtins)
    if (Function *Declared = M.getFunction(Builtin.Name))
      for (User *U : make_early_inc_range(Declared->users()))
        if (auto *Call = dyn_cast<CallInst>(U))
          if (Error E = lower(*Call, Builtin, Known))
            return E;

  for (Function &F : M) {
    if (F.isDeclaration() || !takesCaptures(F))
      continue;
    // No other kernel takes a generic pointer.
    if (F.getCallingConv() == CallingConv::SPIR_KERNEL) {
      F.setCallingConv(CallingConv::SPIR_FUNC);
      F.setLinkage(GlobalValue::InternalLinkage);
    }
    // The captures start with the function's address, which nothing reads.
    if (F.getName().contains("_block_invoke")) {
      Type *Generic = F.getArg(0)->getType();
      ConstantExpr::getAddrSpaceCast(&F, Generic)
          ->replaceAllUsesWith(Constant::getNullValue(Generic));
    }
    F.removeDeadConstantUsers();
  }
  return Error::success();
}

} // namespace oclc
