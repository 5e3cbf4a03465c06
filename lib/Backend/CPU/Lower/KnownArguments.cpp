// A number that changes costs another form, so a first form takes only those
// that decide whether accesses are regular.

#include "Backend/CPU/Lower/KnownLaunch.h"

#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Base/Types.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace oclc {

static bool isFactor(const Value &V) {
  return any_of(V.users(), [](const User *By) {
    return isa<CastInst>(By)
               ? isFactor(*By)
               : cast<Instruction>(By)->getOpcode() == Instruction::Mul;
  });
}

static bool followsId(const Value &Root) {
  constexpr size_t MaxSources = 32;
  SmallSetVector<const Value *, 8> Sources;
  Sources.insert(&Root);
  for (size_t Next = 0; Next < std::min(Sources.size(), MaxSources); ++Next) {
    const Value *V = Sources[Next];
    if (primitiveOf(*V) == Primitive::GlobalId ||
        primitiveOf(*V) == Primitive::LocalId)
      return true;
    if (isa<BinaryOperator, CastInst, PHINode, SelectInst, MinMaxIntrinsic>(V))
      Sources.insert_range(cast<User>(V)->operand_values());
  }
  return false;
}

/// Whether ids are multiplied or divided by \p V, as by a number of channels.
static bool scalesIds(const Value &V, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  return any_of(V.uses(), [&](const Use &U) {
    const auto &By = *cast<Instruction>(U.getUser());
    bool Scales = By.getOpcode() == Instruction::Mul ||
                  (By.isIntDivRem() && U.getOperandNo() == 1);
    if (Scales && followsId(*By.getOperand(1 - U.getOperandNo())))
      return true;
    // A divisor goes through a select that replaces 0.
    return isa<SExtInst, ZExtInst, TruncInst, FreezeInst, SelectInst>(By) &&
           Depth < MaxDepth && scalesIds(By, Depth + 1);
  });
}

/// Whether \p V is a term of an index, which mayLeaveObject() would suspect.
static bool isOffset(const Value &V, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  return any_of(V.users(), [&](const User *By) {
    unsigned Opcode = cast<Instruction>(By)->getOpcode();
    bool Passes = is_contained<unsigned>({Instruction::Add, Instruction::Sub,
                                          Instruction::Shl, Instruction::PHI,
                                          Instruction::Select},
                                         Opcode) ||
                  (Opcode == Instruction::Mul &&
                   any_of(By->operands(), IsaPred<Constant>));
    return isa<GetElementPtrInst>(By) ||
           (Passes && Depth < MaxDepth && isOffset(*By, Depth + 1));
  });
}

/// Nothing writes a struct argument: see copyStructArguments().
static void addMembers(Value &Pointer, int64_t Offset, uint64_t Size,
                       NumberList &Numbers) {
  for (User *By : Pointer.users()) {
    const DataLayout &Sizes = cast<Instruction>(By)->getDataLayout();
    auto *Step = dyn_cast<GEPOperator>(By);
    if (APInt More(64, 0); Step && Step->accumulateConstantOffset(Sizes, More))
      addMembers(*By, Offset + More.getSExtValue(), Size, Numbers);
    else if (isa<LoadInst>(By) && By->getType()->isIntegerTy() &&
             uint64_t(Offset) < Size)
      Numbers.emplace_back(By, Offset);
  }
}

/// The integers that an argument consists of, each with its offset within it.
static NumberList numbersIn(Argument &Parameter, uint64_t Size) {
  if (Parameter.getType()->isIntegerTy())
    return {{&Parameter, 0}};
  NumberList Numbers;
  if (Parameter.hasByValAttr())
    addMembers(Parameter, 0, Size, Numbers);
  for (User *By : Parameter.users())
    if (isa<ExtractElementInst>(By) && By->getType()->isIntegerTy())
      if (const auto *Index = dyn_cast<ConstantInt>(By->getOperand(1));
          Index && Index->getValue().ult(elementCount(Parameter.getType())))
        Numbers.emplace_back(By, Index->getZExtValue() *
                                     By->getType()->getScalarSizeInBits() / 8);
  return Numbers;
}

NumberList argumentNumbers(KernelUnit &Kernel) {
  NumberList All;
  for (auto [Described, Parameter] :
       zip(Kernel.Info.Arguments, Kernel.Body->args()))
    if (Described.Kind == ArgumentKind::Value)
      for (auto [Number, Offset] : numbersIn(Parameter, Described.Size))
        All.emplace_back(Number, Described.Offset + Offset);
  return All;
}

using UserSet = SetVector<const User *>;

/// The steps by which numbers become floats. They must not see constants: where
/// OpenCL leaves a value open, LLVM folds to another than the processor gives.
static UserSet stepsToFloats(const Function &F) {
  UserSet Steps;
  for (const Instruction &I : instructions(F))
    if (I.isCast() && I.getType()->isFPOrFPVectorTy())
      Steps.insert(&I);
  for (size_t Next = 0; Next < Steps.size(); ++Next)
    for (const Value *From : Steps[Next]->operand_values())
      if (isa<Instruction>(From) && From->getType()->isIntOrIntVectorTy() &&
          !followsId(*From))
        Steps.insert(cast<User>(From));
  return Steps;
}

/// \p Number starts at byte \p Offset of the argument block.
static bool assumeKnown(KernelUnit &Kernel, const CodeContext &Context,
                        Value &Number, uint64_t Offset, const UserSet &Spared) {
  auto MayFold = [&](const Use &U) { return !Spared.contains(U.getUser()); };
  const LaunchFacts &Facts = Context.Facts;
  unsigned Bits = Number.getType()->getIntegerBitWidth();
  uint64_t First = Offset / 4, End = divideCeil(Offset + Bits / 8, 4);
  if (Bits % 8 != 0 || Bits > 64 || End > Facts.Numbers.size() ||
      none_of(Number.uses(), MayFold))
    return false;
  uint32_t Words = maskTrailingOnes<uint32_t>(End - First) << First;
  if (Words & ~Facts.Known)
    return false;
  uint64_t Known = 0;
  memcpy(&Known, reinterpret_cast<const char *>(&Facts.Numbers) + Offset,
         Bits / 8);
  if (!(Context.TakesAllNumbers || (Known > 1 && scalesIds(Number))) ||
      !Kernel.Allowed.take(Shortcut::KnownLaunch))
    return false;
  LaunchFacts &Assumes = Kernel.Code.Assumes;
  Assumes.Known |= Words;
  for (uint64_t Word = First; Word < End; ++Word)
    Assumes.Numbers[Word] = Facts.Numbers[Word];
  Number.replaceUsesWithIf(ConstantInt::get(Number.getType(), Known), MayFold);
  return true;
}

static void assumeNeutral(KernelUnit &Kernel, const LaunchFacts &Facts,
                          Value &Number, uint64_t Offset) {
  unsigned Bits = Number.getType()->getIntegerBitWidth();
  auto Assume = [&](auto Mask) {
    uint64_t Index = Offset * 8 / Bits;
    if (Offset * 8 % Bits != 0 || Index >= 8 * sizeof(Facts.*Mask) ||
        !(Facts.*Mask >> Index & 1) ||
        !Kernel.Allowed.take(Shortcut::KnownLaunch))
      return false;
    Kernel.Code.Assumes.*Mask |= 1ULL << Index;
    return true;
  };
  if (isFactor(Number) && ((Bits == 32 && Assume(&LaunchFacts::Ones)) ||
                           (Bits == 64 && Assume(&LaunchFacts::WideOnes))))
    Number.replaceAllUsesWith(ConstantInt::get(Number.getType(), 1));
  else if (Bits == 64 && isOffset(Number) && Assume(&LaunchFacts::WideZeros))
    Number.replaceAllUsesWith(ConstantInt::get(Number.getType(), 0));
}

void assumeArguments(KernelUnit &Kernel, const CodeContext &Context) {
  const LaunchFacts &Facts = Context.Facts;
  forEachHandle(Kernel, Facts, ArgumentKind::Sampler,
                [](Argument &Sampler, uint32_t Handle) {
                  Sampler.replaceAllUsesWith(
                      ConstantInt::get(Sampler.getType(), samplerOf(Handle)));
                });
  UserSet Spared = stepsToFloats(*Kernel.Body);
  for (auto [Number, Offset] : argumentNumbers(Kernel))
    if (!assumeKnown(Kernel, Context, *Number, Offset, Spared))
      assumeNeutral(Kernel, Facts, *Number, Offset);
}

} // namespace oclc
