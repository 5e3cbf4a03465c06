// Emits the FlowTree, node by node. An edge that all lanes take is a jump, so
// uniform branches and loops stay as they are. Lanes that take any other edge
// wait in a mask until their node's turn comes:
//
//   if (c) A else B        m1 = m & c;   m2 = m & !c
//   J              =>      if (any(m1)) A under m1
//                          if (any(m2)) B under m2
//                          J under m
//
// A node is emitted within those that dominate it, so values need no repair.
// Only phis and waiting masks are variables, which edges write.

#include "Backend/CPU/Vectorize/Vectorizer.h"

#include "Backend/CPU/Analysis/CostModel.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Vectorize/Widen.h"
#include "Program/Assert.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;

namespace oclc {

namespace {

class FlowEmitter {
public:
  FlowEmitter(Lanes &L, BasicBlock *Restart)
      : L(L), B(L.B), Flow(L.Shapes.flow()), Restart(Restart) {}

  Value *emitFunction(Value *Mask);

private:
  struct Place {
    BasicBlock *Entry = nullptr;
    /// Where the code goes on when it is done with the node.
    BasicBlock *End = nullptr;
    /// The lanes that have arrived at a Partial node.
    AllocaInst *Waiting = nullptr;
  };

  void prepare(const FlowNode &Node);
  void emitNode(const FlowNode &Node, Value *Mask);
  void emitInstruction(Instruction &I);
  void emitDivergentBranch(const FlowNode &Node, BasicBlock *Next);
  void emitTerminator(const FlowNode &Node, BasicBlock *Next);
  void recordEdge(BasicBlock &From, BasicBlock &To, Value *Mask);
  BasicBlock *wholeEdgeTarget(const FlowNode &From, const BasicBlock *To);
  void assign(AllocaInst *Variable, Value *Wide, Value *Mask);

  Lanes &L;
  IRBuilderBase &B;
  const FlowTree &Flow;
  BasicBlock *Restart;
  DenseMap<const FlowNode *, Place> Places;
  DenseMap<const PHINode *, AllocaInst *> Phis;
  AllocaInst *Result = nullptr;
};

} // namespace

/// Whether \p I waits until a use needs it for all lanes. Often none does, or
/// only a rare path.
static bool isEmittedOnDemand(const Instruction &I,
                              const ShapeAnalysis &Shapes) {
  // A division may only run under its own mask.
  if (I.isIntDivRem() && Shapes(I.getOperand(1)).isVarying())
    return false;
  // So may a loop over the lanes.
  if (I.getType()->isAggregateType() ||
      (isa<CallInst>(I) && !I.getType()->isIntegerTy()) ||
      (isa<ExtractElementInst, InsertElementInst>(I) &&
       !isa<ConstantInt>(I.getOperand(I.getNumOperands() - 1))))
    return false;
  return isa<GetElementPtrInst, InsertElementInst>(I) ||
         !Shapes.hoped(&I).isVarying();
}

void FlowEmitter::emitInstruction(Instruction &I) {
  B.SetCurrentDebugLocation(I.getDebugLoc());
  Value *Emitted = nullptr;
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    AllocaInst *Variable = Phis.lookup(Phi);
    Emitted = B.CreateLoad(Variable->getAllocatedType(), Variable, I.getName());
  } else if (isa<LoadInst, StoreInst>(I)) {
    Emitted = widenAccess(L, I);
  } else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I)) {
    Emitted = widenAtomic(L, I);
  } else if (!isPure(I)) {
    auto *Call = dyn_cast<CallInst>(&I);
    Emitted = Call ? widenCall(L, *Call) : emitOnce(L, I);
  } else if (L.Shapes(&I).isVarying()) {
    if (!isEmittedOnDemand(I, L.Shapes))
      Emitted = widenArithmetic(L, I);
  } else if (all_of(I.operands(),
                    [&](Value *V) { return L.Shapes(V).isUniform(); })) {
    Emitted = emitOnce(L, I);
  } else {
    SmallVector<Value *> Guards;
    Emitted = emitFirstLane(
        B, I, L.Shapes, L.Width, [&](Value *V) { return L.first(V); }, Guards);
    if (!Guards.empty()) {
      OCLC_ASSERT(Restart, "only a chunk that can start again assumes guards");
      BasicBlock *Holds = L.newBlock("holds");
      B.CreateCondBr(B.CreateFreeze(allOf(B, Guards)), Holds, Restart,
                     MDBuilder(B.getContext()).createLikelyBranchWeights());
      B.SetInsertPoint(Holds);
    }
  }
  if (Emitted)
    L.define(&I, Emitted);
}

void FlowEmitter::assign(AllocaInst *Variable, Value *Wide, Value *Mask) {
  B.CreateStore(L.blend(Mask, Wide, B.CreateLoad(Wide->getType(), Variable)),
                Variable);
}

void FlowEmitter::recordEdge(BasicBlock &From, BasicBlock &To, Value *Mask) {
  const FlowNode &Target =
      Flow.isBackEdge(From, To) ? Flow.node(To) : Flow.target(To);
  // Otherwise lanes that came earlier are waiting in the same variables.
  bool ComesAlone =
      Target.How == Arrival::Direct || Flow.loops().isLoopHeader(&To) ||
      (To.getSinglePredecessor() && !Flow.leavesDivergentLoop(From, To));
  for (PHINode &Phi : To.phis()) {
    Value *Incoming = Phi.getIncomingValueForBlock(&From);
    AllocaInst *Variable = Phis.lookup(&Phi);
    if (!L.Shapes(&Phi).isVarying())
      B.CreateStore(L.first(Incoming), Variable);
    else if (ComesAlone)
      B.CreateStore(L.vector(Incoming), Variable);
    else
      assign(Variable, L.vector(Incoming), Mask);
  }
  if (AllocaInst *Waiting = Places[&Target].Waiting)
    B.CreateStore(
        ComesAlone ? Mask
                   : B.CreateOr(B.CreateLoad(Mask->getType(), Waiting), Mask),
        Waiting);
}

/// Where the code goes when all lanes of \p From leave for \p To, which is null
/// for a return: past everything in which no other lane can be waiting.
BasicBlock *FlowEmitter::wholeEdgeTarget(const FlowNode &From,
                                         const BasicBlock *To) {
  if (To && Flow.isBackEdge(*From.Block, *To))
    return Places[&Flow.node(*To)].Entry;
  const FlowNode *Target = To ? &Flow.target(*To) : nullptr;
  const FlowNode *Left = &From;
  for (;; Left = Left->Parent) {
    if (Target && Left == Target->Parent)
      return Places[Target].Entry;
    if (!Left->Parent || !Left->keepsMask())
      return Places[Left].End;
  }
}

void FlowEmitter::emitDivergentBranch(const FlowNode &Node, BasicBlock *Next) {
  BasicBlock &Block = *Node.Block;
  auto &Branch = *cast<BranchInst>(Block.getTerminator());
  std::optional<unsigned> Back;
  for (unsigned Side : {0, 1})
    if (Flow.isBackEdge(Block, *Branch.getSuccessor(Side)))
      Back = Side;
  BasicBlock *Header =
      Back ? wholeEdgeTarget(Node, Branch.getSuccessor(*Back)) : nullptr;
  // In a loop such as `for (i = id; i < n; i += size)`, scalar tests show that
  // all lanes go on, until near the end.
  if (Back && !lanesOftenPart(Block, L.Shapes) &&
      L.Owner.take(Shortcut::Guards)) {
    auto [First, Holds] = L.hopedFirst(Branch.getCondition());
    BasicBlock *Together = L.newBlock("together");
    BasicBlock *Apart = L.newBlock("apart");
    Value *GoesOn =
        B.CreateLogicalAnd(Holds, *Back == 0 ? First : B.CreateNot(First));
    B.CreateCondBr(B.CreateFreeze(GoesOn), Together, Apart);
    B.SetInsertPoint(Together);
    {
      Lanes::Scope Within(L);
      recordEdge(Block, *Branch.getSuccessor(*Back), L.Mask);
    }
    B.CreateBr(Header);
    B.SetInsertPoint(Apart);
  }

  // The condition of an inactive lane may be poison.
  Value *Taken[2] = {L.vector(Branch.getCondition())};
  if (!L.allActive())
    Taken[0] = B.CreateLogicalAnd(L.Mask, Taken[0]);
  Taken[1] = B.CreateXor(Taken[0], L.Mask);
  for (unsigned Side : {0, 1})
    recordEdge(Block, *Branch.getSuccessor(Side), Taken[Side]);
  if (Back)
    B.CreateCondBr(L.any(Taken[*Back]), Header, Next);
  else
    B.CreateBr(Next);
}

void FlowEmitter::emitTerminator(const FlowNode &Node, BasicBlock *Next) {
  BasicBlock &Block = *Node.Block;
  Value *Mask = L.Mask;
  B.SetCurrentDebugLocation(Block.getTerminator()->getDebugLoc());
  auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
  if (!Branch) {
    OCLC_ASSERT(succ_empty(&Block), "switches are lowered");
    if (Result && isa<ReturnInst>(Block.getTerminator()))
      assign(Result, L.vector(Block.getTerminator()->getOperand(0)), Mask);
    B.CreateBr(wholeEdgeTarget(Node, nullptr));
    return;
  }

  if (L.Shapes.diverges(Block))
    return emitDivergentBranch(Node, Next);

  auto TakeEdge = [&](BasicBlock &To) {
    Lanes::Scope Within(L);
    recordEdge(Block, To, Mask);
    B.CreateBr(wholeEdgeTarget(Node, &To));
  };
  if (Branch->isUnconditional())
    return TakeEdge(*Branch->getSuccessor(0));
  BasicBlock *Edges[] = {L.newBlock("then"), L.newBlock("else")};
  B.CreateCondBr(L.first(Branch->getCondition()), Edges[0], Edges[1],
                 getBranchWeightMDNode(*Branch));
  for (unsigned Side : {0, 1}) {
    B.SetInsertPoint(Edges[Side]);
    TakeEdge(*Branch->getSuccessor(Side));
  }
}

/// Creates what edges into \p Node need. Clearing the variables here keeps them
/// from living around enclosing loops.
void FlowEmitter::prepare(const FlowNode &Node) {
  Place &At = Places[&Node];
  At.Entry = L.newBlock(Node.Block->getName());
  if (Node.How == Arrival::Partial) {
    At.Waiting = L.newVariable(L.Mask->getType());
    B.CreateStore(Constant::getNullValue(L.Mask->getType()), At.Waiting);
  }
  for (PHINode &Phi : Node.Block->phis()) {
    if (Phis.contains(&Phi))
      continue;
    Type *T =
        L.Shapes(&Phi).isVarying() ? L.wide(Phi.getType()) : Phi.getType();
    Phis[&Phi] = L.newVariable(T);
    B.CreateStore(PoisonValue::get(T), Phis[&Phi]);
  }
}

/// Passes on that the source calls \p Block unlikely.
static MDNode *weightsOf(const BasicBlock &Block) {
  const BasicBlock *From = Block.getSinglePredecessor();
  uint64_t Weights[2] = {};
  if (!From ||
      !extractBranchWeights(*From->getTerminator(), Weights[0], Weights[1]))
    return nullptr;
  unsigned Side = GetSuccessorNumber(From, &Block);
  return Weights[Side] < Weights[1 - Side]
             ? MDBuilder(Block.getContext()).createUnlikelyBranchWeights()
             : nullptr;
}

/// Whether \p Node may run with no active lane, and takes less time than a
/// branch around it that is sometimes mispredicted.
static bool isAlwaysRun(const FlowNode &Node, const ShapeAnalysis &Shapes) {
  constexpr size_t MaxSize = 10;
  const BasicBlock &Block = *Node.Block;
  const BasicBlock *Next = Block.getSingleSuccessor();
  auto IsHarmless = [&](const Instruction &I) {
    // A private word that was just read is there, and is stored by blending.
    if (isa<StoreInst>(I) && I.hasMetadata(marker::Private))
      return !Node.Parent->Repeats &&
             Shapes(I.getOperand(1)) ==
                 Shape::strided(getLoadStoreType(&I)->getScalarSizeInBits() /
                                8) &&
             Shapes.width() > 1 &&
             any_of(I.getOperand(1)->users(), [&](const User *By) {
               return isa<LoadInst>(By) &&
                      cast<LoadInst>(By)->getParent() == Node.Parent->Block;
             });
    return isa<PHINode>(I) ||
           (isPure(I) && !I.isIntDivRem() &&
            I.getOpcode() != Instruction::FDiv &&
            !I.getType()->isAggregateType() &&
            !isa<ExtractElementInst, InsertElementInst, CallInst>(I));
  };
  return Node.Children.empty() && Next &&
         !Shapes.flow().isBackEdge(Block, *Next) && Block.size() <= MaxSize &&
         !weightsOf(Block) && all_of(drop_end(Block), IsHarmless);
}

void FlowEmitter::emitNode(const FlowNode &Node, Value *Mask) {
  Lanes::Scope Within(L);
  L.Mask = Mask;
  if (!Node.Repeats)
    for (Instruction &I : drop_end(*Node.Block))
      emitInstruction(I);
  for (const FlowNode *Child : Node.Children)
    prepare(*Child);
  // Only edges lead to a Direct child; falling through passes it by.
  BasicBlock *Next = Places[&Node].End;
  for (const FlowNode *Child : reverse(Node.Children)) {
    Places[Child].End = Next;
    if (Child->How != Arrival::Direct)
      Next = Places[Child].Entry;
  }

  if (Node.Repeats) {
    Place Iteration = Places[Node.Children.front()];
    if (Iteration.Waiting)
      B.CreateStore(Mask, Iteration.Waiting);
    B.CreateBr(Iteration.Entry);
  } else {
    emitTerminator(Node, Next);
  }

  for (const FlowNode *Child : Node.Children) {
    Place At = Places[Child];
    At.Entry->moveAfter(B.GetInsertBlock());
    B.SetInsertPoint(At.Entry);
    Value *Arrived =
        At.Waiting ? B.CreateLoad(Mask->getType(), At.Waiting, "mask") : Mask;
    bool IsIteration = Node.Repeats && Child == Node.Children.front();
    if (At.Waiting && !IsIteration && !isAlwaysRun(*Child, L.Shapes)) {
      BasicBlock *Active = L.newBlock("active");
      B.CreateCondBr(L.any(Arrived), Active, At.End, weightsOf(*Child->Block));
      B.SetInsertPoint(Active);
    }
    emitNode(*Child, Arrived);
  }
}

Value *FlowEmitter::emitFunction(Value *Mask) {
  if (Type *T = L.Shapes.function().getReturnType(); !T->isVoidTy())
    Result = L.newVariable(L.wide(T));
  BasicBlock *Done = Places[&Flow.root()].End = L.newBlock("chunk.done");
  emitNode(Flow.root(), Mask);
  Done->moveAfter(B.GetInsertBlock());
  B.SetInsertPoint(Done);
  B.SetCurrentDebugLocation({});
  return Result ? B.CreateLoad(Result->getAllocatedType(), Result) : nullptr;
}

Value *Vectorizer::emit(IRBuilderBase &B, const ShapeAnalysis &Shapes,
                        ArrayRef<Value *> Arguments, Value *Mask,
                        BasicBlock *Restart) {
  Lanes L(*this, B, Shapes);
  for (auto [Parameter, Argument] :
       zip_equal(Shapes.function().args(), Arguments))
    L.define(&Parameter, Argument);
  return FlowEmitter(L, Restart).emitFunction(Mask);
}

Function &Vectorizer::variant(Function &Scalar, unsigned Width,
                              MutableArrayRef<Shape> Arguments) {
  constexpr unsigned MaxVariants = 4;
  Module &M = *Scalar.getParent();
  std::string Name = (Scalar.getName() + ".x" + Twine(Width)).str();
  SmallVector<Type *> Parameters;
  for (auto [Parameter, How] : zip_equal(Scalar.args(), Arguments)) {
    Name += How.isVarying() ? ".v" : "." + std::to_string(How.stride());
    Parameters.push_back(How.isVarying() ? wideType(Parameter.getType(), Width)
                                         : Parameter.getType());
  }
  if (Function *Known = M.getFunction(Name))
    return *Known;
  if (++VariantCounts[&Scalar] > MaxVariants &&
      !all_of(Arguments, std::mem_fn(&Shape::isVarying))) {
    fill(Arguments, Shape::varying());
    return variant(Scalar, Width, Arguments);
  }

  Parameters.push_back(wideType(Type::getInt32Ty(M.getContext()), Width));
  Type *Result = Scalar.getReturnType();
  if (!Result->isVoidTy())
    Result = wideType(Result, Width);
  Function *Variant =
      Function::Create(FunctionType::get(Result, Parameters, false),
                       GlobalValue::InternalLinkage, Name, M);
  Variant->setCallingConv(CallingConv::Fast);
  Variant->setDoesNotThrow();
  if (Scalar.willReturn())
    Variant->setWillReturn();
  if (Scalar.onlyReadsMemory())
    Variant->setMemoryEffects(Scalar.doesNotAccessMemory()
                                  ? MemoryEffects::none()
                                  : MemoryEffects::readOnly());

  IRBuilder<> B(BasicBlock::Create(M.getContext(), "", Variant));
  SmallVector<Value *> Values(make_pointer_range(Variant->args()));
  Value *Mask = B.CreateIsNeg(Values.pop_back_val());
  Value *Wide = emit(B, ShapeAnalysis(Scalar, Width, Arguments), Values, Mask);
  if (Wide)
    B.CreateRet(Wide);
  else
    B.CreateRetVoid();
  return *Variant;
}

} // namespace oclc
