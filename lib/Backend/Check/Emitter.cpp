#include "Backend/Check/Emitter.h"

#include "Backend/CPU/Base/Primitives.h"
#include "Backend/Check/Flatten.h"
#include "Backend/Passes/KernelDescription.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Support/Path.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace oclc::check {

static bool asksAboutRows(const Instruction *I) {
  StringRef Name = builtinOf(*I);
  return Name.starts_with("get_") && Name.ends_with("_id") &&
         (cast<CallInst>(I)->arg_empty() || !isZero(I->getOperand(0)));
}

Emitter::Emitter(ArrayRef<Function *> Functions, uint32_t Wanted,
                 SourceLines &Lines)
    : Kernel(*Functions.front()), Functions(Functions),
      Layout(Kernel.getDataLayout()), Wanted(Wanted), B(Kernel.getContext()),
      Lines(Lines) {
  Table.Name = Kernel.getName();
  Table.Objects.resize(UnknownObject + 1, {.Space = GenericSpace});
  Table.Callers.resize(Functions.size());
  for (auto [Number, F] : enumerate(Functions)) {
    // The first block gets nothing but variables and the prologue.
    BasicBlock *Start = &F->front();
    BasicBlock *First = BasicBlock::Create(B.getContext(), "", F, Start);
    for (Instruction &I : make_early_inc_range(llvm::instructions(*F)))
      if (isa<AllocaInst>(I) && isa<Constant>(I.getOperand(0)))
        I.moveBefore(*First, First->end());
    B.SetInsertPoint(First);
    Value *Path = B.getInt64(0);
    Bodies[F] = {uint32_t(Number), createQuery(B, Primitive::LaunchBase),
                 F == &Kernel ? Path : F->getArg(F->arg_size() - 1)};
    B.CreateBr(Start);
  }
  // The lane form plans by which ids a kernel asks for.
  if (followsGroups(Wanted) || any_of(instructions(), asksAboutRows))
    Dimensions = 3;
}

SmallVector<Instruction *> Emitter::instructions() const {
  SmallVector<Instruction *> All;
  for (Function *F : Functions)
    append_range(All, make_pointer_range(llvm::instructions(*F)));
  return All;
}

uint32_t Emitter::frameOf(const DILocation &At) {
  const DISubprogram *Within = At.getScope()->getSubprogram();
  const DIFile *File = At.getFile();
  auto [Known, IsNew] = Frames.try_emplace(
      {Within, File, At.getLine(), At.getColumn()}, Table.Frames.size());
  if (!IsNew)
    return Known->second;
  ArrayRef<StringRef> Text = Lines[File];
  SmallString<128> Path = At.getFilename();
  if (Text.empty() && sys::path::is_absolute(At.getDirectory()))
    sys::path::make_absolute(At.getDirectory(), Path);
  sys::path::remove_dots(Path);
  StringRef Name = Within->getName();
  Name.consume_front(KernelBodyPrefix);
  // Generated programs may be one long line.
  constexpr size_t MaxText = 400;
  size_t Index = At.getLine() - 1;
  Table.Frames.push_back(
      {Name.str(), std::string(Path), At.getLine(), At.getColumn(),
       Index < Text.size() ? Text[Index].take_front(MaxText).rtrim().str()
                           : ""});
  return Known->second;
}

Value *Emitter::addSite(Site New) {
  for (const DILocation *At = B.getCurrentDebugLocation(); At;
       At = At->getInlinedAt())
    if (At->getLine() != 0)
      New.Stack.push_back(frameOf(*At));
  New.Within = body().Number;
  Table.Sites.push_back(std::move(New));
  return B.getInt64(Table.Sites.size() - 1);
}

Value *Emitter::addCall(Function &Callee) {
  std::vector<uint32_t> &Callers = Table.Callers[Bodies.at(&Callee).Number];
  Callers.push_back(Table.Sites.size());
  addSite({.Kind = SiteKind::Call});
  return B.CreateOr(B.CreateShl(body().Path, Log2_64_Ceil(Callee.getNumUses())),
                    Callers.size() - 1);
}

uint32_t Emitter::addObject(Variable New) {
  Table.Objects.push_back(std::move(New));
  return Table.Objects.size() - 1;
}

Value *Emitter::field(size_t Offset) {
  return B.CreatePtrAdd(body().Shared, B.getInt64(Offset));
}

Value *Emitter::load(size_t Offset) {
  return B.CreateLoad(B.getInt64Ty(), field(Offset));
}

Value *Emitter::constantAt(Value *Base, size_t Offset, Type *T) {
  Value *&Known = Constants[{Base, Offset}];
  if (!Known) {
    IRBuilder<> First(&*prologue());
    Known = loadLaunchField(First, Base, T ? T : B.getInt64Ty(), Offset);
  }
  return Known;
}

Value *Emitter::constant(size_t Offset, Type *T) {
  return constantAt(body().Shared, Offset, T);
}

Value *Emitter::lookout(uint32_t Object, size_t Offset, Type *T) {
  return constantAt(constant(offsetof(Thread, Lookouts), B.getPtrTy()),
                    Object * sizeof(Lookout) + Offset, T);
}

Value *Emitter::item() {
  // Global ids are wanted only on rare paths.
  if (!followsGroups(Wanted))
    return workItem();
  Value *&Item = body().Item;
  if (!Item) {
    IRBuilderBase::InsertPointGuard Restore(B);
    B.SetInsertPoint(prologue());
    Item = workItem();
  }
  return Item;
}

Value *Emitter::itemStamp() {
  return B.CreateShl(item(), constant(offsetof(Thread, ItemShift)));
}

Value *Emitter::temporary(Type *T) {
  Value *&Place = body().Temporaries[T];
  if (!Place)
    Place = IRBuilder<>(&function().front().front()).CreateAlloca(T);
  return Place;
}

Value *Emitter::spill(Value *V) {
  Value *Place = temporary(V->getType());
  B.CreateStore(V, Place);
  return Place;
}

bool Emitter::accessesThread(const Instruction &I) const {
  const auto *Field =
      dyn_cast_or_null<GetElementPtrInst>(getLoadStorePointerOperand(&I));
  const Value *Base = Field ? Field->getPointerOperand() : nullptr;
  return Base == Bodies.at(I.getFunction()).Shared ||
         (isa_and_nonnull<LoadInst>(Base) &&
          accessesThread(*cast<LoadInst>(Base)));
}

Value *Emitter::workItem() {
  bool IsLocal = followsGroups(Wanted);
  Value *Linear = nullptr;
  for (unsigned D = Dimensions; D-- > 0;) {
    Value *Id = IsLocal
                    ? createQuery(B, Primitive::LocalId, D)
                    : B.CreateSub(createQuery(B, Primitive::GlobalId, D),
                                  createQuery(B, Primitive::GlobalOffset, D));
    if (Linear)
      Id = B.CreateAdd(
          Id, B.CreateMul(Linear, createQuery(B,
                                              IsLocal ? Primitive::LocalSize
                                                      : Primitive::GlobalSize,
                                              D)));
    Linear = Id;
  }
  return Linear;
}

Value *Emitter::call(size_t Offset, ArrayRef<Value *> Arguments, Type *Result) {
  Value *Shared = body().Shared;
  Values All = {Shared};
  SmallVector<Type *> Types = {Shared->getType()};
  for (Value *Argument : Arguments)
    Types.push_back(All.emplace_back(word(Argument))->getType());
  CallInst *Call = B.CreateCall(
      FunctionType::get(Result ? Result : B.getInt64Ty(), Types, false),
      loadLaunchField(B, Shared, B.getPtrTy(), Offset), All);
  Call->setDoesNotThrow();
  return Call;
}

Value *Emitter::callForItem(size_t Offset, Value *First, ArrayRef<Value *> Rest,
                            Type *Result) {
  Values Arguments = {either(First, B.CreateShl(body().Path, SiteBits)),
                      item()};
  append_range(Arguments, Rest);
  Value *Answer = call(Offset, Arguments, Result);
  if (wants(Traps)) {
    Value *Flag = field(offsetof(Thread, Traps));
    when(B.CreateIsNotNull(B.CreateLoad(B.getInt64Ty(), Flag)), [&] {
      B.CreateIntrinsic(Intrinsic::debugtrap, {});
      // The debugger shows the line of the next instruction.
      B.CreateStore(B.getInt64(0), Flag, /*isVolatile=*/true);
    });
  }
  return Answer;
}

void Emitter::faultIf(Value *Condition, Site New, Values Details) {
  Details.resize(3, B.getInt64(0));
  when(
      Condition,
      [&] {
        callForItem(offsetof(Thread, Fault), addSite(std::move(New)), Details);
      },
      /*IsRare=*/true);
}

Values Emitter::choose(Value *Condition, const Values &Otherwise,
                       function_ref<Values()> Then, bool IsRare) {
  if (isa<ConstantInt>(Condition))
    return isZero(Condition) ? Otherwise : Then();
  DebugLoc Location = B.getCurrentDebugLocation();
  BasicBlock *Head = B.GetInsertBlock();
  Instruction *End = SplitBlockAndInsertIfThen(
      Condition, B.GetInsertPoint(), false,
      IsRare ? MDBuilder(B.getContext()).createUnlikelyBranchWeights()
             : nullptr);
  B.SetInsertPoint(End);
  B.SetCurrentDebugLocation(Location);
  Values Results = Then();
  BasicBlock *Tail = End->getSuccessor(0);
  B.SetInsertPoint(Tail, Tail->begin());
  B.SetCurrentDebugLocation(Location);
  for (auto [Result, Other] : zip_equal(Results, Otherwise)) {
    if (Result == Other)
      continue;
    PHINode *Merged = B.CreatePHI(Other->getType(), 2);
    Merged->addIncoming(Other, Head);
    Merged->addIncoming(Result, End->getParent());
    Result = Merged;
  }
  return Results;
}

void Emitter::when(Value *Condition, function_ref<void()> Then, bool IsRare) {
  choose(
      Condition, {},
      [&] {
        Then();
        return Values();
      },
      IsRare);
}

Value *Emitter::word(Value *V) {
  if (V->getType()->isPointerTy())
    return B.CreatePtrToInt(V, B.getInt64Ty());
  // The back end makes 64 bits of an event.
  return V->getType()->isIntegerTy() ? B.CreateZExtOrTrunc(V, B.getInt64Ty())
                                     : V;
}

Value *Emitter::hash(ArrayRef<Value *> All) {
  Value *Hash = B.getInt64(0);
  for (Value *Each : All)
    Hash = B.CreateMul(B.CreateXor(Hash, word(Each)),
                       B.getInt64(0x9e3779b97f4a7c15));
  return Hash;
}

Value *Emitter::both(Value *Left, Value *Right) {
  if (isa<ConstantInt>(Right))
    std::swap(Left, Right);
  if (isa<ConstantInt>(Left))
    return isZero(Left) ? Left : Right;
  return B.CreateAnd(Left, Right);
}

Value *Emitter::either(Value *Left, Value *Right) {
  if (isZero(Left) || isZero(Right))
    return isZero(Left) ? Right : Left;
  return B.CreateOr(Left, Right);
}

} // namespace oclc::check
