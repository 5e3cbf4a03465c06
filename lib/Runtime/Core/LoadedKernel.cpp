#include "Runtime/Core/LoadedKernel.h"

#include "Runtime/Core/Executable.h"

using namespace llvm;

namespace oclc::runtime {

// In nanoseconds of work, on all threads together.
/// About what a form takes to compile, during which kernels lack a processor.
static constexpr double StoredPatience = 100e6;
/// A challenger gains less often.
static constexpr double OrderedPatience = 400e6;
/// A kernel whose launches keep changing gets a form that serves most of them.
static constexpr unsigned MaxParticularForms = 2;
/// No launch waits for the forms that replace a stored one, so there are more.
static constexpr unsigned MaxReplacements = 8;

/// Whether a stored form is likely to be several times as slow as one for the
/// launch: it reads images of any format, or its rows leave most lanes empty.
static bool fitsBadly(const KernelInfo &Kernel, const KernelCode &Code,
                      const LaunchFacts &Facts) {
  return Kernel.takes(ArgumentKind::Image) ||
         (!Code.IgnoresGroups &&
          4 * Facts.LocalSize[Code.SwapsDimensions] <= Code.VectorWidth);
}

bool LoadedKernel::mayReplace(const LoadedForm &Stored,
                              const LaunchFacts &Facts) const {
  // A new form must not change the size of groups that the runtime chooses.
  return Program.mayOrder() && Replacements < MaxReplacements &&
         (Stored.Code.IgnoresGroups || Facts.LocalSize[0]);
}

bool LoadedKernel::spend(const LoadedForm &Form, const LaunchFacts &Facts,
                         double Time) const {
  double Left = Form.Patience.load(std::memory_order_relaxed);
  if (Left == INFINITY || (Form.IsStored && !mayReplace(Form, Facts)))
    return false;
  // Later processes gain too, so such a form is replaced after little work.
  // Half of the replacements are kept for launches that work long.
  constexpr double Urgency = 100;
  bool IsUrgent = Form.IsStored && Replacements < MaxReplacements / 2 &&
                  fitsBadly(Info, Form.Code, Facts);
  Left -= IsUrgent ? Urgency * Time : Time;
  // If launches race here, one goes uncounted or a spare order is refused.
  Form.Patience.store(Left, std::memory_order_relaxed);
  return Left < 0;
}

const LoadedForm *LoadedKernel::find(const LaunchFacts &Facts) const {
  const LoadedForm *Form = First.load(std::memory_order_acquire);
  while (Form && !Facts.implies(Form->Code.Assumes))
    Form = Form->Next.load(std::memory_order_acquire);
  return Form;
}

void LoadedKernel::linkBefore(
    const LoadedForm &New, function_ref<bool(const LoadedForm &)> Other) const {
  std::atomic<const LoadedForm *> *Link = &First;
  while (*Link && !(Other && Other(*Link->load())))
    Link = &Link->load()->Next;
  New.Next = Link->load();
  Link->store(&New, std::memory_order_release);
}

Expected<LoadedForm *>
LoadedKernel::load(KernelCode Code,
                   const std::shared_ptr<Library> &Home) const {
  std::shared_ptr<const Mapping> Mapped;
  if (Error Failure = Home->map().moveInto(Mapped))
    return Failure;
  char *Entry = Mapped->find(Code.Symbol);
  if (!Entry)
    return createStringError("the program has no code for kernel '" +
                             Info.Name + "'");
  return &Forms.emplace_back(std::move(Code), Home, Entry - Mapped->base());
}

Error LoadedKernel::addStored(std::vector<KernelCode> Codes,
                              const std::shared_ptr<Library> &Home) const {
  std::scoped_lock Guard(OrderLock, ListLock);
  for (KernelCode &Code : Codes) {
    LoadedForm *New = nullptr;
    if (Error Failure = load(std::move(Code), Home).moveInto(New))
      return Failure;
    New->IsStored = true;
    if (Program.mayOrder())
      New->Patience = StoredPatience;
    linkBefore(*New, nullptr);
  }
  if (!find({}))
    return createStringError("kernel '" + Info.Name +
                             "' has no form for every launch");
  return Error::success();
}

/// Larger numbers are no dense strides, and would only spoil the cache's key.
static void keepSmallNumbers(LaunchFacts &Facts) {
  constexpr uint32_t Largest = 16;
  uint32_t Small = 0;
  for (auto [Index, Number] : enumerate(Facts.Numbers))
    Small |= uint32_t(Number <= Largest) << Index;
  Facts.keepNumbers(Small);
}

Expected<LoadedForm *> LoadedKernel::order(CodeOrder Wanted,
                                           bool OnlyFromCache) const {
  Wanted.Wanted = CodeOrder::Extent::OneForm;
  Wanted.Kernel = Info.Name;
  if (!Wanted.TakesAllNumbers)
    keepSmallNumbers(Wanted.Facts);
  std::string Bytes;
  ProgramBinary Made;
  if (Error Failure = Program.order(Wanted, OnlyFromCache).moveInto(Bytes))
    return Failure;
  if (Error Failure = readProgramBinary(Bytes).moveInto(Made))
    return Failure;
  NativeCode *Code = Made.codeForHost();
  if (!Code || Code->Kernels.size() != 1 ||
      Code->Kernels[0].Forms.size() != 1 ||
      !Wanted.Facts.implies(Code->Kernels[0].Forms[0].Assumes))
    return createStringError(
        "the compiler has made other code than was ordered");
  Expected<LoadedForm *> New =
      load(std::move(Code->Kernels[0].Forms[0]),
           std::make_shared<Library>(std::move(Code->SharedObject),
                                     /*MayUnmap=*/true));
  // Other lanes must not change the size of the groups, nor need much memory.
  constexpr uint64_t MaxPrivateSize = 16 << 10;
  if (New && Made.MayBeRemade && !Checks &&
      !((*New)->Code.Waits && (*New)->Code.IsPlain) &&
      Info.PrivateMemorySize <= MaxPrivateSize &&
      ((*New)->Code.IgnoresGroups || (*New)->Code.Assumes.LocalSize[0]))
    (*New)->Patience = OrderedPatience;
  return New;
}

LaunchFacts LoadedKernel::withSteadyNumbers(LaunchFacts Facts) const {
  if (Steady)
    Facts.keepNumbers(Facts.sharedNumbers(*Steady));
  return Facts;
}

Expected<const LoadedForm *> LoadedKernel::add(const LaunchFacts &Facts,
                                               bool OnlyFromCache) const {
  LoadedForm *New = nullptr;
  if (Error Failure = order({.Facts = Facts}, OnlyFromCache).moveInto(New))
    return Failure;
  std::lock_guard Guard(ListLock);
  linkBefore(*New, [](const LoadedForm &Other) { return Other.IsStored; });
  return New;
}

Expected<const LoadedForm *> LoadedKernel::obtain(LaunchFacts Facts) const {
  std::lock_guard Guard(OrderLock);
  if (const LoadedForm *Known = find(Facts))
    return Known;
  bool IsFirst = !Steady;
  Steady = Facts = withSteadyNumbers(Facts);
  if (Orders++ >= MaxParticularForms)
    Facts = {.MaxReach = Facts.MaxReach, .HasOneRow = Facts.HasOneRow};
  Expected<const LoadedForm *> New = add(Facts);
  // Its numbers were a guess.
  Orders -= IsFirst && New && (*New)->Code.Assumes.Known;
  return New;
}

void LoadedKernel::challenge(const LoadedForm &Outgrown,
                             LaunchFacts Facts) const {
  constexpr unsigned MaxLanes = 64, SomeLanes = 8;
  // A fixed width differs from the same by choice: it leaves no region scalar.
  if (unsigned Width = Outgrown.Code.VectorWidth; !Untried) {
    Untried.emplace();
    for (unsigned Lanes : {1U, Width / 2, Width, 2 * Width})
      if (Lanes && Lanes <= MaxLanes && !is_contained(*Untried, Lanes))
        Untried->push_back(Lanes);
    if (Outgrown.Code.IsPlain)
      Untried = {SomeLanes};
    if (Facts.Known)
      Untried->push_back(0);
  }
  Outgrown.Patience = Untried->empty() ? INFINITY : OrderedPatience;
  if (Untried->empty() || Holder)
    return;
  Steady = Facts = withSteadyNumbers(Facts);
  unsigned Lanes = Untried->pop_back_val();
  bool TakesAll = !Lanes || Outgrown.TakesAllNumbers;
  std::optional<LoadedForm *> New = expectedToOptional(
      order({.Facts = Facts, .Lanes = Lanes, .TakesAllNumbers = TakesAll}));
  if (!New || (*New)->Patience == INFINITY ||
      (!Lanes && (*New)->Code.Assumes == Outgrown.Code.Assumes))
    return;
  (*New)->TakesAllNumbers = TakesAll;
  std::lock_guard Guard(ListLock);
  Challenger = *New;
  Running = {};
  Holder = &Outgrown;
}

const LoadedForm *LoadedKernel::recall(const LoadedForm &Stored,
                                       const LaunchFacts &Facts) const {
  constexpr size_t MaxMisses = 8;
  if (!mayReplace(Stored, Facts) || Replacements >= MaxReplacements / 2)
    return nullptr;
  std::unique_lock Guard(OrderLock, std::try_to_lock);
  if (!Guard || Missed.size() == MaxMisses)
    return nullptr;
  LaunchFacts Wanted = withSteadyNumbers(Facts);
  LaunchFacts Key = Wanted;
  keepSmallNumbers(Key);
  if (is_contained(Missed, Key))
    return nullptr;
  std::optional<const LoadedForm *> New =
      expectedToOptional(add(Key, /*OnlyFromCache=*/true));
  if (!New) {
    Missed.push_back(Key);
    return nullptr;
  }
  Steady = Wanted;
  ++Replacements;
  return *New;
}

void LoadedKernel::improve(const LoadedForm &Outgrown,
                           const LaunchFacts &Facts) const {
  std::lock_guard Guard(OrderLock);
  if (find(Facts) != &Outgrown)
    return;
  if (!Outgrown.IsStored)
    return challenge(Outgrown, Facts);
  // Other launches may go on using it. A failure leaves all as it is.
  Outgrown.Patience = StoredPatience;
  Steady = withSteadyNumbers(Facts);
  ++Replacements;
  consumeError(add(*Steady).takeError());
}

const LoadedForm *LoadedKernel::contestant(const LoadedForm &Found,
                                           const LaunchFacts &Facts) const {
  if (Holder.load(std::memory_order_relaxed) != &Found)
    return nullptr;
  std::lock_guard Guard(ListLock);
  if (Holder != &Found)
    return nullptr;
  if (!Facts.implies(Challenger->Code.Assumes))
    return Holder = nullptr;
  return Running.isChallengersTurn() ? Challenger : &Found;
}

void LoadedKernel::score(const LoadedForm &Form, double Time) const {
  std::lock_guard Guard(ListLock);
  if (!Holder || (&Form != Holder && &Form != Challenger))
    return;
  Contest::Result Now = Running.add(&Form == Challenger, Time);
  if (Now == Contest::Result::ChallengerWins)
    linkBefore(*Challenger,
               [&](const LoadedForm &Other) { return &Other == Holder; });
  if (Now != Contest::Result::Open)
    Holder = nullptr;
}

} // namespace oclc::runtime
