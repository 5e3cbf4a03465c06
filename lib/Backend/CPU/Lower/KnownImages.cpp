// The library's image functions take the address of an ImageDescriptor, and
// hold the code of every format. In a copy for one format, the loads of that
// become constants, and most of the code folds away.

#include "Backend/CPU/Lower/KnownLaunch.h"

#include "Backend/Native/Inline.h"
#include "Program/ImageABI.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <map>

using namespace llvm;

namespace oclc {

/// In instructions. A kernel with few accesses is faster with them inline.
static constexpr size_t MaxInlinedSize = 1500;

namespace {
class Specializer {
public:
  explicit Specializer(PassRunner &Passes) : Passes(Passes) {}

  /// Folds what the function of \p Image does with it.
  void fold(Argument &Image, uint32_t Handle);
  void inlineCopies(Function &F);

private:
  Function &copyFor(CallInst &Call, unsigned Position, uint32_t Handle);

  PassRunner &Passes;
  /// By the callee, the place and format of the image, and a constant after it.
  std::map<std::tuple<Function *, unsigned, uint32_t, Value *>, Function *>
      Copies;
  SmallPtrSet<Function *, 8> Made;
};
} // namespace

static void foldFields(Value &Address, uint64_t Offset, KnownImage Format) {
  for (User *By : make_early_inc_range(Address.users())) {
    APInt Step(64, 0);
    if (auto *GEP = dyn_cast<GetElementPtrInst>(By);
        isa<IntToPtrInst>(By) ||
        (GEP && GEP->accumulateConstantOffset(GEP->getDataLayout(), Step)))
      foldFields(*By, Offset + Step.getZExtValue(), Format);
    uint32_t Known =
        Offset == offsetof(ImageDescriptor, ChannelOrder)  ? Format.ChannelOrder
        : Offset == offsetof(ImageDescriptor, ChannelType) ? Format.ChannelType
        : Offset == offsetof(ImageDescriptor, TexelSize)   ? Format.TexelSize
                                                           : 0;
    if (auto *Load = dyn_cast<LoadInst>(By)) {
      Load->setMetadata(LLVMContext::MD_invariant_load,
                        MDNode::get(Load->getContext(), {}));
      if (Known && Load->getType()->isIntegerTy(32))
        Load->replaceAllUsesWith(ConstantInt::get(Load->getType(), Known));
    }
  }
}

Function &Specializer::copyFor(CallInst &Call, unsigned Position,
                               uint32_t Handle) {
  // The functions that filter take their sampler next.
  auto *Sampler = Position + 1 < Call.arg_size()
                      ? dyn_cast<ConstantInt>(Call.getArgOperand(Position + 1))
                      : nullptr;
  Function *&Copy =
      Copies[{Call.getCalledFunction(), Position, Handle, Sampler}];
  if (Copy)
    return *Copy;
  ValueToValueMapTy Values;
  Made.insert(Copy = CloneFunction(Call.getCalledFunction(), Values));
  if (Sampler)
    Copy->getArg(Position + 1)->replaceAllUsesWith(Sampler);
  fold(*Copy->getArg(Position), Handle);
  inlineCopies(*Copy);
  return *Copy;
}

void Specializer::fold(Argument &Image, uint32_t Handle) {
  foldFields(Image, 0, imageOf(Handle));
  Passes.run(*Image.getParent(), "sccp,instsimplify,simplifycfg");
  for (Use &U : Image.uses())
    if (definedCallee(*cast<Instruction>(U.getUser()))) {
      auto &Call = *cast<CallInst>(U.getUser());
      Call.setCalledFunction(&copyFor(Call, U.getOperandNo(), Handle));
    }
}

void Specializer::inlineCopies(Function &F) {
  SmallVector<CallInst *> Calls;
  size_t Size = 0;
  for (Instruction &I : instructions(F))
    if (Function *Callee = definedCallee(I);
        Made.contains(Callee) && !isFromProgram(*Callee)) {
      Calls.push_back(cast<CallInst>(&I));
      Size += Callee->getInstructionCount();
    }
  for (CallInst *Call : Calls)
    if (InlineFunctionInfo Info; Size <= MaxInlinedSize)
      InlineFunction(*Call, Info);
}

void assumeImageFormats(KernelUnit &Kernel, const CodeContext &Context) {
  Specializer Work(Context.Passes);
  forEachHandle(
      Kernel, Context.Facts, ArgumentKind::Image,
      [&](Argument &Image, uint32_t Handle) { Work.fold(Image, Handle); });
  Work.inlineCopies(*Kernel.Body);
}

} // namespace oclc
