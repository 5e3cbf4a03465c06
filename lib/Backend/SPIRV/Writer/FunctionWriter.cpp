#include "Backend/SPIRV/Writer/FunctionWriter.h"
#include "Backend/Passes/KernelDescription.h"
#include "Backend/SPIRV/Builtins/Atomic.h"
#include "Backend/SPIRV/Builtins/BuiltinCall.h"
#include "Backend/SPIRV/Passes/Passes.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace oclc::spirv {

WordList memoryAccess(Align Alignment, bool IsVolatile) {
  return {uint32_t(spv::MemoryAccessAlignedMask) |
              IsVolatile * spv::MemoryAccessVolatileMask,
          uint32_t(std::min<uint64_t>(Alignment.value(), 1U << 29))};
}

Id FunctionWriter::emit(spv::Op Op, Id ResultType, Words Operands) {
  Id Result = Module.Out.newId();
  Code.add(Op, {ResultType, Result}, Operands);
  return Result;
}

Id FunctionWriter::emitExtended(OpenCLLIB::Entrypoints Op, Type *ResultType,
                                Words Operands) {
  WordList All = {Module.Out.extendedSet(), Op};
  append_range(All, Operands);
  return emit(spv::OpExtInst, ResultType, All);
}

void FunctionWriter::emitUnless(Id Condition, spv::Op Op, Words Operands) {
  Id Else = Module.Out.newId(), Join = Module.Out.newId();
  emitEffect(spv::OpBranchConditional, {Condition, Join, Else});
  startBlock(Else);
  emitEffect(Op, Operands);
  emitEffect(spv::OpBranch, {Join});
  startBlock(Join);
}

Operand FunctionWriter::operand(Value *V) {
  if (isa<Constant>(V))
    return ExpressionWriter::operand(V);
  assert(Values.contains(V) && "definitions are written before their uses");
  return Values.lookup(V);
}

Id FunctionWriter::label(BasicBlock *Block) {
  Id &Label = Values[Block].Value;
  if (!Label)
    Label = Module.Out.newId();
  return Label;
}

void FunctionWriter::startBlock(Id Label) {
  emitEffect(spv::OpLabel, {Label});
  CurrentLabel = Label;
  CurrentLine = nullptr;
  Expressions.clear();
  PointerCasts.clear();
}

void FunctionWriter::write() {
  WordList Parameters = Module.writeSignature(F, Code);
  Values.reserve(F.getInstructionCount() + F.size() + F.arg_size());
  for (auto [Parameter, Value] : zip_equal(F.args(), Parameters))
    Values[&Parameter] = {Value, Module.pointeeOf(Parameter)};
  Reaches.ForbidsContraction = forbidsContraction(F);
  findLoopHints();
  // SPIR-V wants each block after those that dominate it.
  for (BasicBlock *Block : ReversePostOrderTraversal(&F))
    writeBlock(*Block);
  for (const Phi &Node : Phis.values())
    copy(Node.Incoming, Code.Data.begin() + Node.Position);
  emitEffect(spv::OpFunctionEnd, {});
}

/// An unroll count other than 1 is left out, as it would take SPIR-V 1.4.
static spv::LoopControlMask loopControlOf(MDNode *LoopId) {
  if (findOptionMDForLoopID(LoopId, "llvm.loop.unroll.disable"))
    return spv::LoopControlDontUnrollMask;
  if (findOptionMDForLoopID(LoopId, "llvm.loop.unroll.enable") ||
      findOptionMDForLoopID(LoopId, "llvm.loop.unroll.full"))
    return spv::LoopControlUnrollMask;
  return spv::LoopControlMaskNone;
}

void FunctionWriter::findLoopHints() {
  if (none_of(F, [](BasicBlock &Block) {
        return loopControlOf(Block.back().getMetadata(LLVMContext::MD_loop));
      }))
    return;
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  // No block may be the merge block of two loops.
  SmallPtrSet<BasicBlock *, 8> Taken;
  for (Loop *Loop : Loops.getLoopsInPreorder()) {
    SmallVector<BasicBlock *> Exits, Latches;
    Loop->getUniqueExitBlocks(Exits);
    Loop->getLoopLatches(Latches);
    spv::LoopControlMask Control = loopControlOf(Loop->getLoopID());
    if (Control && !Exits.empty() && Taken.insert(Exits[0]).second)
      LoopHints[Loop->getHeader()] = {Exits[0], Latches[0], Control};
  }
}

void FunctionWriter::writeVariables() {
  for (Instruction &I : instructions(F)) {
    auto *Variable = dyn_cast<AllocaInst>(&I);
    if (!Variable)
      continue;
    Type *Type = Variable->getAllocatedType();
    if (!Variable->isStaticAlloca())
      Module.fail(I, "SPIR-V cannot allocate private memory at run time");
    else if (Variable->isArrayAllocation())
      Type = ArrayType::get(
          Type, cast<ConstantInt>(Variable->getArraySize())->getZExtValue());
    Id Result = emit(spv::OpVariable,
                     Module.Types.pointer(spv::StorageClassFunction, Type),
                     {spv::StorageClassFunction});
    Module.Out.decorate(Result, spv::DecorationAlignment,
                        {uint32_t(Variable->getAlign().value())});
    Values[Variable] = {Result, Type};
  }
}

void FunctionWriter::writeBlock(BasicBlock &Block) {
  startBlock(label(&Block));
  if (Block.isEntryBlock())
    writeVariables();
  for (Instruction &I : Block) {
    if (isa<AllocaInst>(I))
      continue;
    Current = &I;
    if (Module.DebugLines && !isa<PHINode>(I))
      writeLine(I);
    if (I.isTerminator()) {
      feedPhis(Block);
      writeTerminator(I);
    } else if (Operand Result = writeInstruction(I); !I.use_empty()) {
      Values[&I] = Result;
    }
    Module.checkNewCapabilities(I);
  }
}

void FunctionWriter::writeLine(const Instruction &I) {
  const DILocation *Line = I.getDebugLoc();
  if (!Line || Line->getLine() == 0 || Line == CurrentLine)
    return;
  CurrentLine = Line;
  emitEffect(spv::OpLine, {Module.sourceFile(Line->getFilename()),
                           Line->getLine(), Line->getColumn()});
}

Operand FunctionWriter::writeInstruction(Instruction &I) {
  if (I.isAtomic())
    return writeAtomicInstruction(*this, I);
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    WordList Operands = {address(Load->getPointerOperand(), I.getType())};
    Operands.append(memoryAccess(Load->getAlign(), Load->isVolatile()));
    return {emit(spv::OpLoad, I.getType(), Operands),
            I.getType()->isPointerTy() ? ByteType : nullptr};
  }
  if (auto *Store = dyn_cast<StoreInst>(&I)) {
    Value *Stored = Store->getValueOperand();
    WordList Operands = {address(Store->getPointerOperand(), Stored->getType()),
                         value(Stored)};
    Operands.append(memoryAccess(Store->getAlign(), Store->isVolatile()));
    emitEffect(spv::OpStore, Operands);
    return {};
  }
  if (auto *Node = dyn_cast<PHINode>(&I))
    return writePhi(*Node);
  if (auto *Call = dyn_cast<CallInst>(&I))
    return writeCall(*Call);
  return writeExpression(cast<Operator>(I));
}

Operand FunctionWriter::writePhi(PHINode &Node) {
  Phi &Pending = Phis[&Node];
  WordList Blank(2 * Node.getNumIncomingValues(), 0);
  Pending.Result.Value =
      emit(spv::OpPhi, Module.Types.get(Node.getType(), Pending.Result.Pointee),
           Blank);
  Pending.Position = Code.Data.size() - Blank.size();
  return Pending.Result;
}

void FunctionWriter::feedPhis(BasicBlock &Block) {
  for (BasicBlock *Successor : successors(&Block))
    for (PHINode &Node : Successor->phis()) {
      Phi &Pending = Phis[&Node];
      if (Node.getType()->isPointerTy() && !Pending.Result.Pointee)
        Pending.Result.Pointee = Module.preferredPointee(Node);
      Pending.Incoming.append(
          {value(Node.getIncomingValueForBlock(&Block), Pending.Result.Pointee),
           CurrentLabel});
    }
}

void FunctionWriter::writeTerminator(Instruction &Terminator) {
  if (auto *Branch = dyn_cast<BranchInst>(&Terminator)) {
    WordList Operands;
    if (Branch->isConditional())
      Operands.push_back(value(Branch->getCondition()));
    for (unsigned N = 0; N < Branch->getNumSuccessors(); ++N)
      Operands.push_back(label(Branch->getSuccessor(N)));
    auto Hint = LoopHints.find(Branch->getParent());
    if (Hint != LoopHints.end() && CurrentLabel == label(Hint->first))
      emitEffect(spv::OpLoopMerge,
                 {label(Hint->second.Exit), label(Hint->second.Latch),
                  Hint->second.Control});
    emitEffect(Branch->isConditional() ? spv::OpBranchConditional
                                       : spv::OpBranch,
               Operands);
  } else if (auto *Switch = dyn_cast<SwitchInst>(&Terminator)) {
    WordList Operands = {value(Switch->getCondition()),
                         label(Switch->getDefaultDest())};
    for (const SwitchInst::CaseHandle &Case : Switch->cases()) {
      uint64_t Literal = Case.getCaseValue()->getZExtValue();
      Operands.push_back(Lo_32(Literal));
      if (Case.getCaseValue()->getBitWidth() > 32)
        Operands.push_back(Hi_32(Literal));
      Operands.push_back(label(Case.getCaseSuccessor()));
    }
    emitEffect(spv::OpSwitch, Operands);
  } else if (auto *Return = dyn_cast<ReturnInst>(&Terminator)) {
    if (Value *Result = Return->getReturnValue())
      emitEffect(spv::OpReturnValue, {value(Result)});
    else
      emitEffect(spv::OpReturn, {});
  } else if (isa<UnreachableInst>(Terminator)) {
    emitEffect(spv::OpUnreachable, {});
  } else {
    fail("SPIR-V cannot jump to a computed address");
  }
}

Operand FunctionWriter::writeCall(CallInst &Call) {
  Type *Pointee = Call.getType()->isPointerTy() ? ByteType : nullptr;
  auto *Callee =
      cast<Function>(Call.getCalledOperand()->stripPointerCastsAndAliases());
  if (Callee->getFunctionType() != Call.getFunctionType())
    return {fail("the call does not match the function's parameters"), Pointee};
  if (Callee->isDeclaration()) {
    if (std::optional<Id> Result = writeBuiltin(*this, Call, *Callee))
      return {*Result, Pointee};
    // Any other is a vendor's builtin, or is left to the driver's linker.
    StringRef Name = Callee->getName();
    if (Name.starts_with("__") && !Name.starts_with(KernelBodyPrefix))
      return {fail("SPIR-V has no counterpart of '" + Name + "'"), Pointee};
    Reaches.ForbidsContraction = true;
  }

  if (Callee->isVarArg())
    return {fail("SPIR-V has no variadic functions"), Pointee};

  Reaches.Uses.insert(Callee);
  WordList Operands = {Module.function(*Callee)};
  for (auto [Argument, Parameter] : zip_equal(Call.args(), Callee->args()))
    Operands.push_back(value(Argument, Module.pointeeOf(Parameter)));
  return {emit(spv::OpFunctionCall, Call.getType(), Operands), Pointee};
}

} // namespace oclc::spirv
