// The blocks of a function, and the branches and calls between them.

#include "Frontend/SPIRV/Step.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/CFG.h"

using namespace llvm;

namespace oclc::spirv {
namespace {

class FunctionReader {
public:
  FunctionReader(ModuleReader &Reader, Function &F)
      : Reader(Reader), B(Reader.B), F(F) {}

  void read(const ParsedInstruction &I);
  void finishPhis();

private:
  BasicBlock *block(Id Label);
  void branch(Instruction *Branch);
  void readLoopHint(uint32_t Control);
  void readSwitch(const ParsedInstruction &I);
  Value *readCall(const ParsedInstruction &I);

  ModuleReader &Reader;
  Builder &B;
  Function &F;
  DenseMap<Id, BasicBlock *> Blocks;
  /// By the loop's header.
  DenseMap<BasicBlock *, MDNode *> LoopHints;
  SmallVector<std::pair<PHINode *, const ParsedInstruction *>> Phis;
};

} // namespace

BasicBlock *FunctionReader::block(Id Label) {
  BasicBlock *&Block = Blocks[Label];
  if (!Block)
    Block = BasicBlock::Create(F.getContext(), "", &F);
  return Block;
}

/// A loop's header comes before its latch, where LLVM wants the hint.
void FunctionReader::branch(Instruction *Branch) {
  for (BasicBlock *Successor : successors(Branch))
    if (MDNode *Hint = LoopHints.lookup(Successor))
      Branch->setMetadata(LLVMContext::MD_loop, Hint);
}

void FunctionReader::readLoopHint(uint32_t Control) {
  if (!(Control &
        (spv::LoopControlUnrollMask | spv::LoopControlDontUnrollMask)))
    return;
  LLVMContext &Context = F.getContext();
  Metadata *Name = MDString::get(Context, Control & spv::LoopControlUnrollMask
                                              ? "llvm.loop.unroll.enable"
                                              : "llvm.loop.unroll.disable");
  MDNode *Hint =
      MDNode::getDistinct(Context, {nullptr, MDNode::get(Context, Name)});
  Hint->replaceOperandWith(0, Hint);
  LoopHints[B.GetInsertBlock()] = Hint;
}

void FunctionReader::readSwitch(const ParsedInstruction &I) {
  Value *Selector = Reader.value(I[0]);
  unsigned Width = Selector->getType()->getIntegerBitWidth();
  SwitchInst *Switch = B.CreateSwitch(Selector, block(I[1]));
  size_t Literal = divideCeil(Width, 32);
  for (size_t N = 2; N < I.Operands.size(); N += Literal + 1)
    Switch->addCase(
        B.getInt(APInt(64, Make_64(I[N + 1], I[N])).zextOrTrunc(Width)),
        block(I[N + Literal]));
}

Value *FunctionReader::readCall(const ParsedInstruction &I) {
  auto *Callee = cast<Function>(Reader.value(I[0]));
  CallInst *Call = B.CreateCall(Callee, map_to_vector(I.from(1), [&](Id Value) {
                                  return Reader.value(Value);
                                }));
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  Call->setAttributes(
      Callee->getAttributes().removeFnAttributes(F.getContext()));
  return Call;
}

void FunctionReader::read(const ParsedInstruction &I) {
  B.clearFastMathFlags();
  if (Reader.Lines)
    B.SetCurrentDebugLocation(Reader.Lines->locationOf(I));
  switch (I.Op) {
  case spv::OpLabel:
    B.SetInsertPoint(block(I.Result));
    return readLoopHint(Reader.In.loopControl(I.Result));
  case spv::OpBranch:
    return branch(B.CreateBr(block(I[0])));
  case spv::OpBranchConditional: {
    BasicBlock *Then = block(I[1]);
    return branch(B.CreateCondBr(Reader.value(I[0]), Then, block(I[2])));
  }
  case spv::OpSwitch:
    return readSwitch(I);
  case spv::OpReturn:
    B.CreateRetVoid();
    return;
  case spv::OpReturnValue:
    B.CreateRet(Reader.value(I[0]));
    return;
  case spv::OpUnreachable:
    B.CreateUnreachable();
    return;
  case spv::OpPhi:
    Phis.emplace_back(B.CreatePHI(Reader.type(I.Type), 2), &I);
    return Reader.define(I.Result, Phis.back().first);
  case spv::OpFunctionCall:
    return Reader.define(I.Result, readCall(I));
  // These are hints, or are read from elsewhere.
  case spv::OpAssumeTrueKHR:
  case spv::OpFunctionParameter:
  case spv::OpSampledImage:
    return;
  default:
    if (Value *Result = readStep({Reader, I}); I.Result)
      Reader.define(I.Result, Result);
  }
}

/// SPIR-V has an entry for each predecessor, and LLVM one for each edge.
void FunctionReader::finishPhis() {
  for (auto [Phi, I] : Phis) {
    SmallDenseMap<BasicBlock *, Value *> Incoming;
    for (size_t N = 0; N < I->Operands.size(); N += 2) {
      BasicBlock *From = block((*I)[N + 1]);
      B.SetInsertPoint(From->getTerminator());
      Incoming[From] = Reader.value((*I)[N]);
    }
    for (BasicBlock *From : predecessors(Phi->getParent()))
      Phi->addIncoming(
          Incoming.lookup_or(From, UndefValue::get(Phi->getType())), From);
  }
}

/// The Khronos translator writes some of LLVM's intrinsics as functions with
/// such names as "spirv.llvm_fshl_i32", and drivers go by the name. These have
/// wrong bodies: the test for overflow, and a shift by the whole width.
static Intrinsic::ID intendedIntrinsic(StringRef Name,
                                       FunctionType *Signature) {
  Type *T = Signature->getNumParams() ? Signature->getParamType(0) : nullptr;
  if (!Name.consume_front("spirv.llvm_") || !T || !T->isIntOrIntVectorTy())
    return Intrinsic::not_intrinsic;
  for (auto [Prefix, ID] :
       {std::pair("umul_with_overflow_", Intrinsic::umul_with_overflow),
        {"fshl_", Intrinsic::fshl},
        {"fshr_", Intrinsic::fshr}})
    if (Name.starts_with(Prefix) &&
        Signature == Intrinsic::getType(T->getContext(), ID, T))
      return ID;
  return Intrinsic::not_intrinsic;
}

void readFunctionBody(ModuleReader &Reader, ArrayRef<ParsedInstruction> Code) {
  auto &F = *cast<Function>(Reader.value(Code[0].Result));
  if (Intrinsic::ID ID = intendedIntrinsic(Reader.In.name(Code[0].Result),
                                           F.getFunctionType())) {
    IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
    SmallVector<Value *> Arguments(make_pointer_range(F.args()));
    B.CreateRet(B.CreateIntrinsic(ID, Arguments[0]->getType(), Arguments));
    return;
  }
  if (Reader.Lines)
    Reader.Lines->startFunction(F, Code);
  FunctionReader Body(Reader, F);
  for (const ParsedInstruction &I : Code.drop_front()) {
    if (Reader.failed())
      return;
    if (I.Op == spv::OpFunctionEnd)
      return Body.finishPhis();
    Body.read(I);
  }
}

} // namespace oclc::spirv
