#include "Backend/CPU/Report/Causes.h"

#include "Backend/CPU/Base/Primitives.h"
#include "Program/KernelInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace oclc {

// In cycles.
static constexpr double GatheredLane = 2;
static constexpr double ScatteredLane = 3;
static constexpr double LaneInLoop = 4;
static constexpr double LockedInstruction = 20;
static constexpr double PrintfCall = 2000;

std::string nameOf(const Value &V, const ArgumentNames &Names) {
  const Value *Source = &V;
  if (V.getType()->isPointerTy()) {
    SmallVector<const Value *, 2> Objects;
    getUnderlyingObjects(&V, Objects, nullptr, /*MaxLookup=*/0);
    Source = Objects.size() == 1 ? Objects.front() : &V;
  }
  while (const auto *Cast = dyn_cast<CastInst>(Source))
    Source = Cast->getOperand(0);
  if (!isa<GlobalVariable>(Source))
    return Names.lookup(Source);
  // The symbol ends in the variable's name, and maybe a number.
  SmallVector<StringRef> Words;
  Source->getName().split(Words, '.', -1, /*KeepEmpty=*/false);
  erase_if(Words, [](StringRef Word) { return isDigit(Word.front()); });
  return Words.empty() ? "" : demangle(Words.back());
}

SourceLocation lineOf(const Instruction &I) {
  SmallVector<const Value *> Near = {&I};
  append_range(Near, reverse(I.operand_values()));
  append_range(Near, I.users());
  for (const Value *V : Near)
    if (const auto *Other = dyn_cast<Instruction>(V);
        Other && Other->getDebugLoc() && Other->getDebugLoc().getLine())
      return locationOf(*Other);
  return locationOf(I);
}

static std::string describeMemory(const Instruction &Access,
                                  const Value &Pointer,
                                  const ArgumentNames &Names) {
  if (Access.hasMetadata(marker::Private))
    return "a private array";
  if (std::string Name = nameOf(Pointer, Names); !Name.empty())
    return "'" + Name + "'";
  unsigned Space = Pointer.getType()->getPointerAddressSpace();
  return Space == LocalSpace      ? "local memory"
         : Space == ConstantSpace ? "a constant table"
                                  : "memory";
}

namespace {
/// What makes an address differ irregularly from lane to lane.
struct Origin {
  Origin(const Value &Pointer, const ShapeAnalysis &Shapes);

  const LoadInst *Index = nullptr;
  /// The uniform value by which an id is multiplied.
  const Value *Factor = nullptr;
};
} // namespace

Origin::Origin(const Value &Pointer, const ShapeAnalysis &Shapes) {
  constexpr size_t MaxVisited = 200;
  SetVector<const Value *> Sources;
  Sources.insert(&Pointer);
  for (size_t Next = 0; Next < std::min(Sources.size(), MaxVisited); ++Next) {
    const auto *I = dyn_cast<Instruction>(Sources[Next]);
    if (!I || !Shapes.hoped(I).isVarying())
      continue;
    if (const auto *Load = dyn_cast<LoadInst>(I)) {
      // Private memory also has what is kept across barriers.
      if (!Index && !Load->hasMetadata(marker::Private))
        Index = Load;
      continue;
    }
    if (I->getOpcode() == Instruction::Mul)
      for (unsigned Side : {0, 1})
        if (Shapes(I->getOperand(Side)).isUniform() &&
            !Shapes.hoped(I->getOperand(1 - Side)).isVarying())
          Factor = I->getOperand(Side);
    Sources.insert_range(I->operand_values());
  }
}

Finding explainAccess(const Instruction &Access, const ShapeAnalysis &Shapes,
                      const ArgumentNames &Names) {
  const Value &Pointer = *getLoadStorePointerOperand(&Access);
  bool Reads = isa<LoadInst>(Access);
  std::string How;
  std::string Advice = "let neighbouring work-items use neighbouring elements";
  Shape Stride = Shapes.hoped(&Pointer);
  Origin From(Pointer, Shapes);
  if (Access.hasMetadata(marker::Private)) {
    How = "at different indices";
    Advice =
        "use the same index in all work-items, and select among the values";
  } else if (!Stride.isVarying()) {
    How = formatv("{} bytes apart", std::abs(Stride.stride()));
    Advice += ": give each field or column an array of its own";
  } else if (From.Index) {
    How = "at indices that come from " +
          describeMemory(*From.Index, *From.Index->getPointerOperand(), Names);
    Advice = Reads ? "compute the value, or store the data in the order of use"
                   : "let each work-item fetch what belongs in its own element";
  } else if (From.Factor) {
    std::string Name = nameOf(*From.Factor, Names);
    How = Name.empty() ? "at a stride that is not a constant"
                       : "at a stride of '" + Name + "'";
    Advice += ": transpose the data, or exchange the roles of id and counter";
  } else {
    How = "at indices that do not count up with the id";
  }
  StringRef Kind = Reads ? "gather" : "scatter";
  return {{Kind,
           formatv("neighbouring work-items {} {} {}, which takes a {}",
                   Reads ? "read" : "write",
                   describeMemory(Access, Pointer, Names), How, Kind),
           Advice, lineOf(Access)},
          Reads ? GatheredLane : ScatteredLane};
}

static Finding explainAtomic(const Instruction &I, const ArgumentNames &Names) {
  const Value &Pointer = *I.getOperand(isa<StoreInst>(I));
  bool IsLocked = !isa<LoadInst>(I) && !I.hasMetadata(marker::Unshared) &&
                  Pointer.getType()->getPointerAddressSpace() != LocalSpace;
  std::string Cause = formatv(
      "this {} access to {} runs one lane at a time{}",
      I.isAtomic() ? "atomic" : "volatile", describeMemory(I, Pointer, Names),
      IsLocked && I.isAtomic() ? ", with a locked instruction" : "");
  return {{"atomic", Cause,
           IsLocked ? "combine the values in the work-item or the work-group "
                      "first, and update memory once"
                    : "combine several values in each work-item first",
           lineOf(I)},
          IsLocked && I.isAtomic() ? LockedInstruction : LaneInLoop};
}

Finding explainLaneLoop(const Instruction &I, const ArgumentNames &Names) {
  if (I.isAtomic() || I.isVolatile())
    return explainAtomic(I, Names);
  const auto *Call = dyn_cast<CallInst>(&I);
  if (Call && Call->isIndirectCall())
    return {{"printf", "printf runs one lane at a time, and writes at once",
             "print from few work-items, or from the host", lineOf(I)},
            PrintfCall};
  if (isa<ExtractElementInst, InsertElementInst>(I))
    return {{"one-lane",
             "a vector's element at a variable index is found one lane at a "
             "time",
             "name the elements, and select among them", lineOf(I)},
            LaneInLoop};
  return {{"one-lane",
           "no SIMD instruction does this, so it runs one lane at a time",
           "use the types and builtins of OpenCL C", lineOf(I)},
          LaneInLoop};
}

} // namespace oclc
