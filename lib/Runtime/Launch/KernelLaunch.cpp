#include "Runtime/Launch/KernelLaunch.h"

#include "Launch/FloatMode.h"
#include "Program/Device.h"
#include "Runtime/Check/Inspection.h"
#include "Runtime/Core/Printf.h"
#include "Runtime/Core/Thread.h"
#include "Runtime/Launch/Children.h"
#include "Runtime/Launch/Counters.h"
#include "Runtime/Launch/Facts.h"
#include "Runtime/Profile/Profile.h"
#include "llvm/Support/MathExtras.h"

#include <cstdio>
#include <cstring>
#include <pthread.h>

using namespace llvm;

namespace oclc::runtime {
namespace {

/// A launch that is expected to take fewer nanoseconds on one thread is run by
/// the thread that enqueues it.
constexpr double BriefTime = 20'000;
/// But only if no data could make it run more instructions than this.
constexpr double BriefSteps = 2'000'000;

class KernelLaunch : private Launch {
public:
  KernelLaunch(const Kernel &Source, const Device &Target, Relative *AsChild)
      : Launch{.Serve = serve, .Printf = print}, Target(Target),
        Origin(Source.Parent), AsChild(AsChild), Code(Source.Code),
        Block(Source.Arguments.Block.begin(), Source.Arguments.Block.end()) {}

  Status bindArguments(const Kernel &Source);
  Status setRange(const NDRange &Given, const Kernel &Source);
  /// What waits for the kernel's code, or nothing if that is there.
  unique_function<void()> orderForm() const;
  Status takeForm();
  const LoadedForm &form() const { return *Form; }
  bool isBrief() const;
  Status run();

private:
  static int32_t print(const Launch *Self, const char *Format,
                       const PrintfArgument *Arguments, uint32_t Count,
                       const void *Data);
  static int64_t serve(Launch *Self, const DeviceRequest *Request);
  void runGroups(uint64_t First, uint64_t End, check::Inspection *Checker);
  double items() const { return double(volume(Range.Global)); }

  const Device &Target;
  const Ref<Program> Origin;
  /// Null if the host has enqueued it.
  Relative *const AsChild;
  std::once_flag HasFamily;
  std::unique_ptr<Family> OwnFamily;
  SmallVector<Ref<Queue>, 0> Queues;
  std::shared_ptr<const LoadedKernel> Code;
  NDRange Range;
  LaunchFacts Facts;
  const LoadedForm *Form = nullptr;
  KernelEntry *Entry = nullptr;
  SmallVector<char, 128> Block;
  SmallVector<Ref<Memory>, 8> Used;
  /// By argument; null unless it is a memory object.
  SmallVector<const Memory *, 16> Objects;
  std::unique_ptr<Counters> OwnCounters;
  /// Empty unless the code is instrumented.
  std::vector<check::Binding> Checked;
  std::atomic<bool> OutOfMemory = false;
};

} // namespace

static check::Binding describeBinding(const Kernel &Source, size_t Index) {
  const KernelArgument &Argument = Source.info().Arguments[Index];
  const Kernel::Binding &Given = Source.Arguments.Bindings[Index];
  if (const Memory *Bound = Memory::from(Given.Bound))
    return {Bound->Checked,
            Bound->data(),
            Bound->Size,
            !(Bound->Flags & CL_MEM_WRITE_ONLY),
            !(Bound->Flags & (CL_MEM_READ_ONLY | CL_MEM_IMMUTABLE_EXT)),
            Bound->isBuffer() ? nullptr : &Bound->Image};
  check::Binding Pointer = {.Size = Given.LocalSize};
  if (Argument.Kind == ArgumentKind::Buffer)
    memcpy(static_cast<void *>(&Pointer.Address),
           &Source.Arguments.Block[Argument.Offset], sizeof(Pointer.Address));
  return Pointer;
}

Status KernelLaunch::bindArguments(const Kernel &Source) {
  addLocalMemory(*this, Code->Info.LocalMemorySize);
  for (auto [Index, Argument, Binding] :
       enumerate(Code->Info.Arguments, Source.Arguments.Bindings)) {
    if (!Binding.IsSet)
      return refuse(CL_INVALID_KERNEL_ARGS, "{} has not been set",
                    Source.argumentName(Index));
    if (Code->Checks)
      Checked.push_back(describeBinding(Source, Index));
    uint64_t Value = 0;
    Objects.push_back(nullptr);
    if (Binding.Bound) {
      Memory *Bound = Memory::from(Binding.Bound);
      if (!Bound)
        return refuse(CL_INVALID_KERNEL_ARGS,
                      "the memory object of {} has been released",
                      Source.argumentName(Index));
      Objects.back() = Used.emplace_back(Bound).get();
      Value = uintptr_t(Bound->argument());
    } else if (Binding.LocalSize) {
      Value = addLocalMemory(*this, Binding.LocalSize);
    } else {
      if (Binding.BoundQueue)
        Queues.emplace_back(Queue::from(Binding.BoundQueue));
      continue;
    }
    memcpy(&Block[Argument.Offset], &Value, sizeof(Value));
  }
  uint64_t Size = Source.localMemorySize();
  return require(Size <= device::MaxLocalMemorySize, CL_OUT_OF_RESOURCES,
                 "'{}' needs {} bytes of local memory, but the device has {}",
                 Code->Info.Name, Size, device::MaxLocalMemorySize);
}

Status KernelLaunch::setRange(const NDRange &Given, const Kernel &Source) {
  const KernelInfo &Info = Code->Info;
  Range = Given;
  Facts = findFacts(Source, Used, Range, Target.pool().size());
  if (Code->Checks &&
      check::Session::get()->prefersPlainForm(volume(Range.Global)))
    Facts.HasFewItems = true;
  Form = Code->find(Facts);
  return require(
      Info.PrivateMemorySize <= device::MaxPrivateMemorySize,
      CL_OUT_OF_RESOURCES,
      "a work-item of '{}' needs {} bytes of private memory, but may have {}",
      Info.Name, Info.PrivateMemorySize, device::MaxPrivateMemorySize);
}

unique_function<void()> KernelLaunch::orderForm() const {
  if (Form)
    return nullptr;
  // A failure shows when the launch asks again.
  auto Obtain = [Code = Code, Facts = Facts] {
    consumeError(Code->obtain(Facts).takeError());
  };
  // So the kernels that a host enqueues in a row are compiled side by side.
  static std::atomic<unsigned> Running = 0;
  auto Finish = [Code = Code] {
    --Running;
    Code->IsOrdering = false;
  };
  if (!Code->IsOrdering.exchange(true) &&
      (++Running > Target.pool().size() ||
       !startThread([=] { Obtain(), Finish(); })))
    Finish();
  return Obtain;
}

Status KernelLaunch::takeForm() {
  if (!Form)
    if (Error Failure = Code->obtain(Facts).moveInto(Form))
      return refuse(CL_OUT_OF_RESOURCES,
                    "the native code of '{}' cannot be made: {}",
                    Code->Info.Name, toString(std::move(Failure)));
  // Inlining and spare lanes may take more than the kernel's own variables.
  constexpr uint64_t Limit = 64 * device::MaxPrivateMemorySize;
  if (!oclc::setRange(*this, Code->Info, Form->Code, Range,
                      Target.pool().size(), Limit))
    return refuse(
        CL_OUT_OF_RESOURCES,
        "a work-group of '{}' needs more than {} bytes of private memory",
        Code->Info.Name, Limit);
  BuffersAreDisjoint = Facts.AreDisjoint;
  if (BuffersAreDisjoint)
    OwnCounters = Counters::create(Code->Info, Form->Code, Objects, items());
  OwnsCounters = bool(OwnCounters);
  return {};
}

bool KernelLaunch::isBrief() const {
  float ItemTime = !Form ? 0 : Form->ItemTime.load(std::memory_order_relaxed);
  return ItemTime > 0 && ItemTime * items() < BriefTime &&
         double(Form->Code.MaxSteps) * items() < BriefSteps;
}

Status KernelLaunch::run() {
  if (Status Error = takeForm())
    return Error;
  std::shared_ptr<const Mapping> Mapped;
  if (Error Failure = Form->Home->map().moveInto(Mapped))
    return refuse(CL_OUT_OF_RESOURCES, "{}", toString(std::move(Failure)));
  Entry = reinterpret_cast<KernelEntry *>(Mapped->base() + Form->EntryOffset);
  uint64_t Groups = NumGroups[0] * NumGroups[1] * NumGroups[2];
  Span Profiled(Activity::Kernel, Code->Info.Name);
  if (Profiled) {
    unsigned Width = Form->Code.VectorWidth;
    Profiled.setForm(Form->Code.IsPlain ? "plain"
                     : Width == 1       ? "1 lane"
                                        : std::to_string(Width) + " lanes");
    Profiled.set("work_items", uint64_t(items()));
    Profiled.set("work_groups", Groups);
  }
  double GroupItems = items() / Groups;
  float Expected = Form->ItemTime.load(std::memory_order_relaxed);
  std::unique_ptr<check::Inspection> Checker;
  if (Code->Checks)
    Checker = std::make_unique<check::Inspection>(*Code->Checks, Code->Info,
                                                  Checked, Range,
                                                  static_cast<Launch &>(*this));
  LoopSample Sample =
      Target.pool().runLoop({0, Groups, Expected * GroupItems,
                             [&](uint64_t First, uint64_t End) {
                               runGroups(First, End, Checker.get());
                             },
                             Form->Code.Waits});
  // Taking a long launch for a short one costs more than the reverse, so the
  // estimate rises at once and falls in steps.
  if (Sample.Iterations > 0) {
    float Measured = (Sample.Time + 1) / (Sample.Iterations * GroupItems);
    // But time spent waiting is not work. It would shorten the threads' turns,
    // and so make them wait more.
    bool IsSuspect = Form->Code.Waits && Expected > 0;
    Form->ItemTime.store(IsSuspect ? std::min(Measured, Expected * 1.02F)
                                   : std::max(Measured, Expected / 2),
                         std::memory_order_relaxed);
  }
  if (OwnCounters)
    OwnCounters->merge();
  Status Result = require(!OutOfMemory, CL_OUT_OF_RESOURCES,
                          "the system has no {} bytes for a work-group of '{}'",
                          ScratchSize, Code->Info.Name);
  return OwnFamily ? OwnFamily->finish(std::move(Result)) : std::move(Result);
}

int64_t KernelLaunch::serve(Launch *Shared, const DeviceRequest *Request) {
  auto &Self = *static_cast<KernelLaunch *>(Shared);
  if (Self.AsChild)
    return Self.AsChild->serve(*Request);
  std::call_once(Self.HasFamily, [&] {
    Self.OwnFamily =
        std::make_unique<Family>(*Self.Origin, Self.Code, Self.Target);
  });
  return Self.OwnFamily->Root.serve(*Request);
}

/// Not thread_local, whose destructors run before the host program's exit
/// handlers, which may still launch kernels.
static Allocation &threadScratch() {
  static const pthread_key_t Key = [] {
    pthread_key_t New;
    pthread_key_create(
        &New, [](void *Own) { delete static_cast<Allocation *>(Own); });
    return New;
  }();
  if (!pthread_getspecific(Key))
    pthread_setspecific(Key, new Allocation);
  return *static_cast<Allocation *>(pthread_getspecific(Key));
}

void KernelLaunch::runGroups(uint64_t First, uint64_t End,
                             check::Inspection *Checker) {
  // Kernels may ask for more than the launch ABI's alignment, up to a page.
  constexpr size_t ScratchAlignment = 4096;
  Allocation &Scratch = threadScratch();
  size_t Needed = ScratchSize + Block.size();
  constexpr size_t MaxUnused = 16 << 20;
  if (!Scratch || Scratch.size() < Needed ||
      Scratch.size() > Needed + MaxUnused)
    Scratch = Allocation(Needed, ScratchAlignment);
  if (!Scratch) {
    OutOfMemory = true;
    return;
  }
  char *Arguments = Scratch.data() + ScratchSize;
  copy(Block, Arguments);
  Allocation Copy;
  if (OwnCounters && !(Copy = OwnCounters->borrow(Arguments))) {
    OutOfMemory = true;
    return;
  }
  DefaultFloatMode Mode;
  if (Code->Program.FlushesDenormals)
    Mode.flushDenormals();
  if (Checker)
    Checker->run(Entry, Arguments, Scratch.data(), First, End);
  else
    Entry(this, Arguments, Scratch.data(), First, End);
  if (Copy)
    OwnCounters->giveBack(std::move(Copy));
}

int32_t KernelLaunch::print(const Launch *Self, const char *Format,
                            const PrintfArgument *Arguments, uint32_t Count,
                            const void *Data) {
  auto [Text, Fits] =
      formatPrintf(Format, {Arguments, Count}, static_cast<const char *>(Data));
  // One call, so that the output of work-items is not mixed.
  size_t Written = fwrite(Text.data(), 1, Text.size(), stdout);
  // The next thing that the kernel does may be to crash.
  return fflush(stdout) == 0 && Written == Text.size() && Fits ? 0 : -1;
}

Status prepareLaunch(const Kernel &Source, const NDRange &Range,
                     const Device &Target, Command &Out, Relative *AsChild) {
  auto Prepared = std::make_unique<KernelLaunch>(Source, Target, AsChild);
  if (Status Error = Prepared->bindArguments(Source))
    return Error;
  if (Range.isEmpty())
    return {};
  if (Status Error = Prepared->setRange(Range, Source))
    return Error;
  Out.Brief = Prepared->isBrief();
  Out.Prepare = Prepared->orderForm();
  Out.Work = [Prepared = std::move(Prepared)] { return Prepared->run(); };
  return {};
}

Status suggestGroupSize(const Kernel &Source, const NDRange &Range,
                        const Device &Target, Size3 &Out) {
  KernelLaunch Trial(Source, Target, nullptr);
  if (Status Error = Trial.bindArguments(Source))
    return Error;
  if (Status Error = Trial.setRange(Range, Source))
    return Error;
  if (Status Error = Trial.takeForm())
    return Error;
  Out = chooseGroupSize(Source.info(), Trial.form().Code, Range.Global,
                        Target.pool().size());
  return {};
}

} // namespace oclc::runtime
