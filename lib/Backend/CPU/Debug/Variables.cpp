// Clang describes variables as SPIR has them, in address spaces and with local
// ones at program scope. Here each becomes plain memory of its function.

#include "Backend/CPU/Debug/Debug.h"

#include "Backend/CPU/Base/Primitives.h"
#include "Program/KernelInfo.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

bool describesVariables(const Module &M) {
  return any_of(M.debug_compile_units(), [](const DICompileUnit *Unit) {
    return Unit->getEmissionKind() == DICompileUnit::FullDebug;
  });
}

static SmallVector<DbgVariableRecord *> declarationsIn(Function &F) {
  SmallVector<DbgVariableRecord *> Found;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      if (Record.isDbgDeclare() && Record.getAddress())
        Found.push_back(&Record);
  return Found;
}

static DIExpression *withoutAddressSpace(DIExpression *Where) {
  unsigned Space = 0;
  const DIExpression *Rest = DIExpression::extractAddressClass(Where, Space);
  return DIExpression::get(Where->getContext(),
                           Rest ? Rest->getElements() : ArrayRef<uint64_t>());
}

static void declare(Function &F, Value &Address, StringRef Name, DIType *Type,
                    unsigned Line) {
  DISubprogram *Scope = F.getSubprogram();
  DIBuilder Builder(*F.getParent());
  Builder.insertDeclare(
      &Address,
      Builder.createAutoVariable(Scope, Name, Scope->getFile(), Line, Type),
      Builder.createExpression(),
      DILocation::get(F.getContext(), Line, 0, Scope),
      F.front().getTerminator()->getIterator());
}

static void prepareGlobals(Module &M) {
  DenseMap<const DIScope *, Function *> FunctionOf;
  for (Function &F : M)
    if (F.getSubprogram() && !F.isDeclaration())
      FunctionOf[F.getSubprogram()] = &F;
  SmallPtrSet<const DIGlobalVariableExpression *, 8> Moved;
  for (GlobalVariable &Variable : M.globals()) {
    SmallVector<DIGlobalVariableExpression *, 1> Descriptions;
    Variable.getDebugInfo(Descriptions);
    for (DIGlobalVariableExpression *Each : Descriptions) {
      Each->replaceOperandWith(1, withoutAddressSpace(Each->getExpression()));
      DIGlobalVariable *Source = Each->getVariable();
      Function *Owner = FunctionOf.lookup(Source->getScope());
      if (!Owner || Variable.getAddressSpace() != LocalSpace)
        continue;
      declare(*Owner, Variable, Source->getName(), Source->getType(),
              Source->getLine());
      Variable.eraseMetadata(LLVMContext::MD_dbg);
      Moved.insert(Each);
    }
  }
  for (DICompileUnit *Unit : M.debug_compile_units()) {
    SmallVector<Metadata *> Kept;
    for (DIGlobalVariableExpression *Each : Unit->getGlobalVariables())
      if (!Moved.contains(Each))
        Kept.push_back(Each);
    Unit->replaceGlobalVariables(MDTuple::get(M.getContext(), Kept));
  }
}

static constexpr std::pair<Primitive, StringLiteral> Ids[] = {
    {Primitive::GlobalId, "global_id"},
    {Primitive::LocalId, "local_id"},
    {Primitive::GroupId, "group_id"}};
static constexpr unsigned Dimensions = 3;

static DIType *describeIds(Module &M) {
  constexpr uint64_t Bits = Dimensions * 64;
  DIBuilder Builder(M);
  DIType *Id = Builder.createArrayType(
      Bits, 0,
      Builder.createBasicType("unsigned long", 64, dwarf::DW_ATE_unsigned),
      Builder.getOrCreateArray(Builder.getOrCreateSubrange(0, Dimensions)));
  SmallVector<Metadata *> Members;
  for (StringRef Name : make_second_range(Ids))
    Members.push_back(Builder.createMemberType(nullptr, Name, nullptr, 0, Bits,
                                               0, Members.size() * Bits,
                                               DINode::FlagZero, Id));
  return Builder.createStructType(nullptr, "", nullptr, 0,
                                  Members.size() * Bits, 0, DINode::FlagZero,
                                  nullptr, Builder.getOrCreateArray(Members));
}

static void addIds(Function &F, DIType *Type) {
  StringRef Name = "work_item";
  if (any_of(declarationsIn(F), [&](DbgVariableRecord *Own) {
        return Own->getVariable()->getName() == Name;
      }))
    Name = "__work_item";
  IRBuilder<> B(&F.front(), F.front().begin());
  B.SetCurrentDebugLocation({});
  Value *Place = B.CreateAlloca(
      ArrayType::get(B.getInt64Ty(), std::size(Ids) * Dimensions));
  B.SetInsertPointPastAllocas(&F);
  B.SetCurrentDebugLocation({});
  unsigned Index = 0;
  for (Primitive Which : make_first_range(Ids))
    for (unsigned Dimension = 0; Dimension < Dimensions; ++Dimension)
      B.CreateStore(createQuery(B, Which, Dimension),
                    B.CreateConstGEP1_32(B.getInt64Ty(), Place, Index++));
  declare(F, *Place, Name, Type, F.getSubprogram()->getLine());
}

void prepareVariables(Module &M) {
  prepareGlobals(M);
  DIType *Type = describeIds(M);
  for (Function &F : M) {
    if (F.isDeclaration() || !F.getSubprogram())
      continue;
    for (DbgVariableRecord *Each : declarationsIn(F))
      Each->setExpression(withoutAddressSpace(Each->getExpression()));
    if (F.getSubprogram()->getUnit()->getEmissionKind() ==
        DICompileUnit::FullDebug)
      addIds(F, Type);
  }
}

static void move(DbgVariableRecord &Declaration, Value &To, uint8_t Flags,
                 int64_t Offset) {
  Declaration.replaceVariableLocationOp(0U, &To);
  Declaration.setExpression(
      DIExpression::prepend(Declaration.getExpression(), Flags, Offset));
}

void describeLocalVariables(const LocalLayout &Layout, Instruction &Base) {
  for (DbgVariableRecord *Each : declarationsIn(*Base.getFunction()))
    for (auto [Variable, Offset] : Layout.Variables)
      if (Each->getAddress() == Variable)
        move(*Each, Base, DIExpression::ApplyOffset, Offset);
}

/// A register holds an address only here and there, so it gets a stack slot.
void anchorVariables(Function &F) {
  // Only those of the first block have a fixed place in the frame.
  for (BasicBlock &Block : drop_begin(F))
    for (Instruction &I : make_early_inc_range(Block))
      if (isa<AllocaInst>(I) && isa<Constant>(I.getOperand(0)))
        I.moveBefore(F.front().begin());
  DenseMap<Value *, Value *> Slots;
  for (DbgVariableRecord *Each : declarationsIn(F)) {
    APInt Offset(64, 0);
    Value *Base = Each->getAddress()->stripAndAccumulateConstantOffsets(
        F.getDataLayout(), Offset, /*AllowNonInbounds=*/true);
    if (!isa<Argument>(Base)) {
      // A local variable that nothing uses has no memory.
      if (isa<Constant>(Base))
        Each->setKillLocation();
      continue;
    }
    Value *&Slot = Slots[Base];
    if (!Slot) {
      IRBuilder<> B(&F.front(), F.front().begin());
      B.SetCurrentDebugLocation({});
      Slot = B.CreateAlloca(Base->getType());
      B.CreateStore(Base, Slot);
    }
    move(*Each, *Slot, DIExpression::DerefBefore, Offset.getSExtValue());
  }
}

} // namespace oclc
