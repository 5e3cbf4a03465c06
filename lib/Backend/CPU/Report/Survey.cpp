// The vectoriser says which instructions it could not widen, so those remarks
// are facts. A region that runs in scalar code is examined as the lanes would
// have run it, since that is why it does.

#include "Backend/CPU/Report/Survey.h"

#include "Backend/CPU/Analysis/CostModel.h"
#include "Backend/Native/Inline.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace oclc {

/// Below this share, only what SIMD code cannot do at all gets a remark.
static constexpr double MinShare = 0.1;
static constexpr uint64_t FirstCacheSize = 32 << 10;
/// In cycles for each work-item, for a vector that comes from the next cache.
static constexpr double CacheMiss = 0.25;
/// What a permutation takes, against a gather.
static constexpr double ClusteredShare = 0.2;
/// The part of a divergent loop's time for which a lane is idle.
static constexpr double IdleShare = 0.4;

Survey::Survey(const KernelUnit &Kernel, const CodeContext &Context,
               const AsWritten &Source)
    : Kernel(Kernel), Context(Context), Source(Source),
      Start(locationOf(*Kernel.Body)), Time(Context.Target) {}

void Survey::seeKernel(Function &Body) {
  for (Function *F : callTree(&Body))
    for (const Instruction &I : instructions(F))
      if (const auto *Array = dyn_cast<AllocaInst>(&I);
          Array && (F == &Body || isFromProgram(*F))) {
        uint64_t Size = *Array->getAllocationSize(F->getDataLayout());
        Arrays.emplace_back(Size, Source.declarationOf(*Array));
        Report.PrivateArrays += Size;
      }

  SmallPtrSet<const BasicBlock *, 8> Meeting;
  for (const PrimitiveCall &Each : primitiveCalls(Body))
    if (joinsGroup(Each.Which))
      Meeting.insert(Each.Call->getParent());
  Frequencies Often = frequenciesOf(Body, [&](const Loop &Around) {
    return any_of(Meeting, [&](auto *Block) { return Around.contains(Block); });
  });
  for (const Instruction &I : instructions(Body))
    if (const DILocation *At = I.getDebugLoc())
      Repeats[At] = std::max(Repeats[At], Often.lookup(I.getParent()));
}

void Survey::note(const Instruction &I, Cost What) {
  if (What != Cost::Clustered || Notes.contains(&I))
    Notes[&I] = What;
}

void Survey::add(const Remark &Said, double Cycles) {
  const SourceLocation &At = Said.Where;
  Findings
      .try_emplace({At.File, At.Line, At.Column, Said.Kind}, Finding{Said, 0})
      .first->second.Cycles += Cycles;
}

/// The same update is there with a lock too, for launches that seldom happen.
static bool hasUnsharedTwin(const Instruction &I) {
  return isa<AtomicRMWInst>(I) && !I.hasMetadata(marker::Unshared) &&
         any_of(I.getOperand(0)->users(), [&](const User *By) {
           const auto *Twin = dyn_cast<AtomicRMWInst>(By);
           return Twin && Twin->hasMetadata(marker::Unshared);
         });
}

/// The locked update beside it speaks for both.
static bool addsToBatch(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->isIndirectCall() && I.getType()->isVoidTy();
}

std::optional<Finding> Survey::examine(const Instruction &I,
                                       const ShapeAnalysis &Shapes,
                                       bool IsScalar) {
  const Remark *Written = Source.remarkAt(I);
  auto Noted = Notes.find(&I);
  const Function *Callee = definedCallee(I);
  bool IsRare = Callee && Callee->hasFnAttribute(Attribute::Cold);
  bool IsImage = Written && Written->Kind == "image";
  std::optional<Finding> Found;
  if (IsScalar ? isIrregular(I, Shapes)
               : Noted != Notes.end() && Noted->second != Cost::OneLaneAtATime)
    Found = explainAccess(I, Shapes, Names);
  else if (!IsScalar && Noted != Notes.end() && !IsRare &&
           !hasUnsharedTwin(I) && !addsToBatch(I))
    Found = explainLaneLoop(I, Names);
  if (Found && IsScalar) {
    Found->Said.Cause += ", so this code runs one work-item at a time";
  } else if (Found && Noted->second == Cost::Clustered) {
    Found->Said.Cause += " unless they stay within two cache lines";
    Found->Cycles *= ClusteredShare;
  }
  if (Found && !IsImage)
    return Found;

  double Cycles = Found ? Found->Cycles : Time(I, Shapes);
  if (Written)
    return Finding{*Written, Cycles};
  if (!I.isIntDivRem() || isa<Constant>(I.getOperand(1)) ||
      !Shapes.hoped(&I).isVarying())
    return std::nullopt;
  return Finding{
      {"division", "no SIMD instruction divides integers by a variable",
       "make the divisor a constant, with -D, or multiply", lineOf(I)},
      Cycles};
}

void Survey::seeCall(const CallInst &Call, const ShapeAnalysis &Shapes,
                     double Frequency) {
  const Function &Callee = *Call.getCalledFunction();
  Visit &Own = Visits[&Callee];
  Own.Frequency += Frequency;
  bool IsFirst = Own.Arguments.empty();
  Own.Arguments.resize(Callee.arg_size());
  for (auto [Given, Parameter, How] :
       zip(Call.args(), Callee.args(), Own.Arguments)) {
    How = How.join(Shapes(Given));
    std::string Name = nameOf(*Given, Names);
    Names[&Parameter] = IsFirst || Names.lookup(&Parameter) == Name ? Name : "";
  }
}

void Survey::blameLoops(const ShapeAnalysis &Shapes,
                        const Frequencies &Cycles) {
  for (const Loop *Each : Shapes.flow().loops().getLoopsInPreorder()) {
    SmallVector<BasicBlock *> Exits;
    Each->getExitingBlocks(Exits);
    auto *Parting = find_if(Exits, [&](const BasicBlock *Block) {
      return lanesOftenPart(*Block, Shapes);
    });
    if (Parting == Exits.end())
      continue;
    double Inside = 0;
    for (const BasicBlock *Block : Each->blocks())
      Inside += Cycles.lookup(Block);
    add({"divergence",
         formatv("work-items leave this loop at different times, and {} lanes "
                 "wait for the last",
                 Shapes.width()),
         "give neighbouring work-items similar amounts of work",
         lineOf(*(*Parting)->getTerminator())},
        Inside * IdleShare);
  }
}

void Survey::walk(const ShapeAnalysis &Shapes, double Frequency,
                  bool IsScalar) {
  Frequencies Often = frequenciesOf(Shapes.function());
  Frequencies Spent;
  for (const BasicBlock &Block : Shapes.function()) {
    double Repeated = 1;
    for (const Instruction &I : Block)
      if (I.mayReadOrWriteMemory() || I.getType()->isFPOrFPVectorTy())
        Repeated = std::max(Repeated, Repeats.lookup(I.getDebugLoc()));
    double Runs = Frequency * Often.lookup(&Block) * Repeated;
    for (const Instruction &I : Block) {
      if (const Function *Callee = definedCallee(I);
          Callee && isFromProgram(*Callee))
        seeCall(cast<CallInst>(I), Shapes, Runs);
      std::optional<Finding> Found = examine(I, Shapes, IsScalar);
      double Cycles = Runs * (Found ? Found->Cycles : Time(I, Shapes));
      if (Found)
        add(Found->Said, Cycles);
      PrivateAccesses += I.hasMetadata(marker::Private) ? Runs : 0;
      Spent[&Block] += Cycles;
      Total += Cycles;
    }
  }
  if (!IsScalar)
    blameLoops(Shapes, Spent);
}

void Survey::seeRegion(Function &Region, unsigned Planned, unsigned Width,
                       bool HasGuards) {
  bool IsScalar = Width == 1 && Planned > 1;
  Report.ScalarRegions += Width == 1;
  for (auto [Described, Parameter] : zip(Kernel.Info.Arguments, Region.args()))
    Names[&Parameter] = Described.Name;
  double Before = Total;
  Visits[&Region].Frequency = 1;
  SmallVector<Function *> Tree = callTree(&Region);
  for (Function *F : reverse(Tree)) {
    if (!Visits.contains(F))
      continue;
    Visit Own = Visits[F];
    ShapeAnalysis Shapes(*F, IsScalar ? Planned : Width, Own.Arguments);
    if (F == &Region && (HasGuards || IsScalar))
      Shapes.assumeGuards();
    walk(Shapes, Own.Frequency, IsScalar);
  }
  if (Total - Before > LongestRegion) {
    LongestRegion = Total - Before;
    Report.VectorWidth = Width;
  }
  // A function that another region calls too is not emitted again.
  for (const Instruction &I : instructions(Region))
    Notes.erase(&I);
  Visits.clear();
  Names.clear();
}

void Survey::blameArrays() {
  uint64_t InLanes = Report.PrivateArrays * Kernel.Code.VectorWidth;
  if (InLanes <= FirstCacheSize)
    return;
  auto [Size, Where] = *max_element(Arrays, less_first());
  double Cycles = PrivateAccesses * CacheMiss;
  Total += Cycles;
  add({"private-array",
       formatv("this private array has {} bytes, and the {} KiB that {} lanes "
               "need outgrow the first cache",
               Size, InLanes >> 10, Kernel.Code.VectorWidth),
       "work on a part at a time, or compute the values where they are used",
       Where},
      Cycles);
}

Remark Survey::explainPlainForm() const {
  auto [Cause, Advice] =
      !Context.Optimizes ? std::pair("optimisation is off", "build with -O2")
      : !Kernel.Allowed.allows(Shortcut::Lanes)
          ? std::pair("lanes are switched off", "drop -fno-shortcut")
      : Kernel.AsWritten.MayPoll && Kernel.Code.Waits
          ? std::pair("it waits for other work-items in a loop",
                      "use barriers or atomic operations in place of a lock")
          : std::pair("its work-groups are too small for lanes",
                      "require a larger size, or none");
  return {"plain",
          formatv("the kernel runs one work-item at a time, as {}", Cause),
          Advice, Start, 1};
}

KernelReport Survey::finish() {
  Report.Name = Kernel.Info.Name;
  Report.IsPlain = Kernel.Code.IsPlain;
  Report.Regions = Kernel.RegionCount;
  Report.LocalMemory = Kernel.Info.LocalMemorySize;
  Report.KeptAcrossBarriers = Kernel.Code.PrivateSizePerItem;
  for (auto [Index, Name] : enumerate(ShortcutNames))
    if (Kernel.Allowed.taken()[Index])
      Report.Shortcuts.push_back(Name);
  if (Report.IsPlain) {
    Report.Remarks = {explainPlainForm()};
    return Report;
  }

  blameArrays();
  std::multimap<double, Remark, std::greater<>> ByCost;
  for (auto &[Said, Cycles] : make_second_range(Findings)) {
    Said.Share = Cycles > 0 ? Cycles / Total : 0;
    if (!Said.Where)
      Said.Where = Start;
    if (Said.Share >= MinShare ||
        !is_contained({"math", "division", "divergence", "double"}, Said.Kind))
      ByCost.emplace(Cycles, Said);
  }
  append_range(Report.Remarks, make_second_range(ByCost));
  return Report;
}

} // namespace oclc
