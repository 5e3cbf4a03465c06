#include "Runtime/Launch/KernelLaunch.h"

#include "Launch/Groups.h"
#include "Launch/Printf.h"
#include "Program/Device.h"
#include "Runtime/Check/Inspection.h"
#include "Runtime/Launch/Children.h"
#include "Runtime/Launch/Counters.h"
#include "Runtime/Launch/Facts.h"
#include "Runtime/Profile/Profile.h"
#include "System/Thread.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace llvm;

namespace oclc::runtime {
namespace {

/// A launch that is expected to take fewer nanoseconds on one thread is run by
/// the thread that enqueues it.
constexpr double BriefTime = 20'000;

class KernelLaunch : private Launch {
public:
  KernelLaunch(const Kernel &Source, const Device &Target, Relative *AsChild)
      : Launch{.Serve = serve, .Printf = printToStdout}, Target(Target),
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
  static int64_t serve(Launch *Self, const DeviceRequest *Request);
  void runGroups(uint64_t First, uint64_t End, check::Inspection *Checker);
  void orderInBackground(const std::function<void()> &Order) const;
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
            Bound->isBuffer() ? nullptr : &Bound->Image,
            Bound->parent() != nullptr};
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

/// Does nothing if the kernel or all processors are busy with an order.
void KernelLaunch::orderInBackground(const std::function<void()> &Order) const {
  static std::atomic<unsigned> Running = 0;
  // The host does not know of these threads, and its child would lack them.
  [[maybe_unused]] static const int WaitsBeforeFork = pthread_atfork(
      [] {
        while (unsigned Count = Running)
          Running.wait(Count);
      },
      nullptr, nullptr);
  // Otherwise a short process would order the same forms in every run.
  [[maybe_unused]] static const int WaitsAtExit =
      atexit([] { awaitAtExit(Running); });
  auto Finish = [Code = Code] {
    Code->IsOrdering = false;
    --Running;
    Running.notify_all();
  };
  if (!Code->IsOrdering.exchange(true) &&
      (++Running > Target.pool().size() ||
       !startThread([=] { Order(), Finish(); })))
    Finish();
}

unique_function<void()> KernelLaunch::orderForm() const {
  if (Form)
    return nullptr;
  // A failure shows when the launch asks again.
  auto Obtain = [Code = Code, Facts = Facts] {
    consumeError(Code->obtain(Facts).takeError());
  };
  // So the kernels that a host enqueues in a row are compiled side by side.
  orderInBackground(Obtain);
  return Obtain;
}

Status KernelLaunch::takeForm() {
  if (!Form)
    if (Error Failure = Code->obtain(Facts).moveInto(Form))
      return refuse(CL_OUT_OF_RESOURCES,
                    "the native code of '{}' cannot be made: {}",
                    Code->Info.Name, toString(std::move(Failure)));
  if (!oclc::setRange(*this, Code->Info, Form->Code, Range,
                      Target.pool().size(), MaxFormPrivateSize))
    return refuse(
        CL_OUT_OF_RESOURCES,
        "a work-group of '{}' needs more than {} bytes of private memory",
        Code->Info.Name, MaxFormPrivateSize);
  BuffersAreDisjoint = Facts.AreDisjoint;
  auto Hidden = [&](uint32_t Index) {
    void *Address = nullptr;
    memcpy(static_cast<void *>(&Address),
           &Block[Code->Info.Arguments[Index].Offset], sizeof(Address));
    return hiddenMemory(Objects[Index], Address, Origin->context());
  };
  if (BuffersAreDisjoint)
    OwnCounters =
        Counters::create(Code->Info, Form->Code, Hidden,
                         items() * std::max(1.0F, Form->ItemTime / 2));
  OwnsCounters = OwnCounters ? OwnCounters->flags() : 0;
  return {};
}

bool KernelLaunch::isBrief() const {
  return Form && runtime::isBrief(
                     Form->Code, Form->ItemTime.load(std::memory_order_relaxed),
                     items(), BriefTime);
}

Status KernelLaunch::run() {
  // A better form may have come while the launch was waiting in its queue.
  Form = Code->find(Facts);
  if (Form && Form->IsStored)
    if (const LoadedForm *Better = Code->recall(*Form, Facts))
      Form = Better;
  const LoadedForm *Contestant =
      Form ? Code->contestant(*Form, Facts) : nullptr;
  if (Contestant)
    Form = Contestant;
  if (Status Error = takeForm())
    return Error;
  std::shared_ptr<const Mapping> Mapped;
  if (Error Failure = Form->Home->map().moveInto(Mapped))
    return refuse(CL_OUT_OF_RESOURCES, "{}", toString(std::move(Failure)));
  Entry = reinterpret_cast<KernelEntry *>(Mapped->base() + Form->EntryOffset);
  Span Profiled(Activity::Kernel, Code->Info.Name);
  if (Profiled) {
    unsigned Width = Form->Code.VectorWidth;
    Profiled.setForm(Form->Code.IsPlain ? "plain"
                     : Width == 1       ? "1 lane"
                                        : std::to_string(Width) + " lanes");
    Profiled.set("work_items", uint64_t(items()));
    Profiled.set("work_groups", countGroups(*this));
  }
  std::unique_ptr<check::Inspection> Checker;
  if (Code->Checks)
    Checker = std::make_unique<check::Inspection>(*Code->Checks, Code->Info,
                                                  Checked, Range,
                                                  static_cast<Launch &>(*this));
  uint64_t Start = Contestant ? host::now() : 0;
  float ItemTime = runAllGroups(
      *this, Form->Code, Form->ItemTime,
      [&](const Loop &Work) { return Target.pool().runLoop(Work); },
      [&](uint64_t First, uint64_t End) {
        runGroups(First, End, Checker.get());
      });
  if (Contestant)
    Code->score(*Form, (host::now() - Start + 1) / items());
  else if (Code->spend(*Form, Facts, ItemTime * items()))
    orderInBackground([Code = Code, Form = Form, Facts = Facts] {
      Code->improve(*Form, Facts);
    });
  if (OwnCounters) {
    DefaultFloatMode Mode(Code->Program.FlushesDenormals);
    OwnCounters->merge();
  }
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

void KernelLaunch::runGroups(uint64_t First, uint64_t End,
                             check::Inspection *Checker) {
  Workspace Own(*this, Block, Code->Program.FlushesDenormals);
  Allocation Copy;
  if (!Own.Scratch ||
      (OwnCounters && !(Copy = OwnCounters->borrow(Own.Arguments)))) {
    OutOfMemory = true;
    return;
  }
  if (Checker)
    Checker->run(Entry, Own.Arguments, Own.Scratch, First, End);
  else
    Entry(this, Own.Arguments, Own.Scratch, First, End);
  if (Copy)
    OwnCounters->giveBack(std::move(Copy));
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
