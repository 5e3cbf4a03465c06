#include "Runtime/Launch/Children.h"

#include "Program/Assert.h"
#include "Runtime/Launch/KernelLaunch.h"
#include "Runtime/Launch/Range.h"

using namespace llvm;

namespace oclc::runtime {

// The errors of OpenCL C that the API has no name for.
static constexpr cl_int EnqueueFailure = -101, InvalidQueue = -102,
                        InvalidRange = -160;

template <class T> static T *at(uint64_t Address) {
  return reinterpret_cast<T *>(Address);
}

static Event *eventOf(uint64_t Bits) {
  return Event::from(at<_cl_event>(Bits));
}

Ref<Kernel> Family::block(unsigned Number) const {
  const std::deque<LoadedKernel> &Blocks = First->Program.Blocks;
  OCLC_ASSERT(Number < Blocks.size(), "the program has the block");
  return Ref<Kernel>::make(
      *Source, std::shared_ptr<const LoadedKernel>(First, &Blocks[Number]));
}

cl_command_queue Family::defaultQueue() {
  std::call_once(HasDefault,
                 [&] { Default = Source->context().defaultQueue(Target); });
  return Default ? Default->handle() : nullptr;
}

Status Family::finish(Status Own) {
  Root.end(Own.code());
  Target.pool().helpUntil(Complete, this);
  if (Own)
    return Own;
  cl_int Outcome = Root.Outcome;
  return require(Outcome == CL_COMPLETE, Outcome,
                 "a command that '{}' enqueued has failed", First->Info.Name);
}

static Status readRange(const DeviceRange &Given, NDRange &Range) {
  return readRange(Given.Dimensions, Given.Offset, Given.Global,
                   Given.Local[0] ? Given.Local : nullptr, Range);
}

Status Relative::prepare(const DeviceRequest &Request, Relative &Child) const {
  Ref<Kernel> Block = All.block(Request.Block);
  ArrayRef<KernelArgument> Arguments = Block->info().Arguments;
  if (Status Error =
          Block->setArgument(0, Arguments[0].Size, at<void>(Request.Literal)))
    return Error;
  for (unsigned I = 1; I < Arguments.size(); ++I) {
    size_t Size = at<size_t>(Request.LocalSizes)[I - 1];
    if (Size == 0)
      return refuse(CL_INVALID_ARG_SIZE,
                    "local argument {} of the block has the size 0", I - 1);
    if (Status Error = Block->setArgument(I, Size, nullptr))
      return Error;
  }

  NDRange Range;
  Status Error = readRange(*at<DeviceRange>(Request.Range), Range);
  if (!Error)
    Error = checkGroupSize(*Block, Range);
  if (Error)
    return refuse(InvalidRange, "{}", Error.reason());
  Command Launch{};
  Error = prepareLaunch(*Block, Range, All.Target, Launch, &Child);
  Child.Work = std::move(Launch.Work);
  return Error;
}

Status Relative::enqueue(const DeviceRequest &Request) {
  Queue *Target = Queue::from(at<_cl_command_queue>(Request.Queue));
  if (!Target || !Target->isOnDevice())
    return refuse(InvalidQueue, "the queue is no queue on the device; the host "
                                "creates one with CL_QUEUE_ON_DEVICE");
  const auto *WaitList = at<uint64_t>(Request.WaitList);
  if (!WaitList != !Request.WaitCount)
    return refuse(CL_INVALID_EVENT_WAIT_LIST,
                  "the list of events is {}, but its length is {}",
                  WaitList ? "given" : "null", Request.WaitCount);
  ArrayRef Awaited(WaitList, Request.WaitCount);
  if (!all_of(Awaited, eventOf) ||
      (Awaited.empty() && Request.Service == ServeEnqueueMarker))
    return refuse(CL_INVALID_EVENT_WAIT_LIST,
                  "the list of {} events has one that is not valid, or is a "
                  "marker's and empty",
                  Awaited.size());

  auto Child = std::make_unique<Relative>(All, this);
  if (Request.Service == ServeEnqueueKernel)
    if (Status Error = prepare(Request, *Child))
      return Error;
  for (uint64_t Earlier : Awaited)
    Child->waitFor(*eventOf(Earlier));
  if (Request.Out) {
    Child->Completion = Ref<Event>::make(All.Source->context());
    *at<cl_event>(Request.Out) = Ref(Child->Completion).leak()->handle();
  }
  ++Open;
  Relative *Born = Child.release();
  Born->Sibling = LastChild.exchange(Born);
  return {};
}

void Relative::waitFor(Event &Earlier) {
  ++Blockers;
  Earlier.addCallback(CL_COMPLETE, [this](cl_int Result) { unblock(Result); });
}

void Relative::unblock(cl_int Result) {
  if (Result < 0)
    Outcome = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  if (--Blockers == 0)
    All.Target.pool().post(*this);
}

void Relative::run() {
  cl_int Result = CL_COMPLETE;
  if (Completion)
    Times.Started = host::now();
  if (Work && Outcome == CL_COMPLETE)
    Result = conclude("a child kernel", &All.Source->context(), Work());
  if (Completion)
    Times.Ended = host::now();
  Work = nullptr;
  end(Result);
}

void Relative::end(cl_int Result) {
  if (Result < 0)
    Outcome = Result;
  // In the order of their birth, which is the order that programs hope for.
  Relative *Eldest = nullptr;
  for (Relative *Next = LastChild; Next;)
    Next = std::exchange(Next->Sibling, std::exchange(Eldest, Next));
  while (Eldest)
    std::exchange(Eldest, Eldest->Sibling)->unblock(Result);

  // A loop, as a chain of children may be longer than any stack.
  for (Relative *Next = this; --Next->Open == 0;) {
    if (!Next->Parent)
      return Next->All.Complete.raise();
    std::unique_ptr<Relative> Done(std::exchange(Next, Next->Parent));
    cl_int Final = Done->Outcome;
    if (Final < 0)
      Next->Outcome = Final;
    if (Done->Completion) {
      Done->Times.Completed = host::now();
      Done->Completion->setTimes(Done->Times);
      Done->Completion->setUserStatus(Final);
    }
  }
}

static int64_t describeBlock(const Kernel &Block, const DeviceRequest &Request,
                             unsigned Threads) {
  uint32_t Lanes = Block.info().SubGroupSize;
  switch (Request.Service) {
  case ServeGroupSize:
    return Block.maxGroupSize();
  case ServeGroupMultiple:
    return Block.preferredMultiple();
  case ServeSubGroupSize:
    return Lanes;
  default:
    NDRange Range;
    if (readRange(*at<DeviceRange>(Request.Range), Range) || Range.isEmpty())
      return 0;
    if (Range.Local)
      return divideCeil(volume(*Range.Local), Lanes);
    const LoadedForm *Form = nullptr;
    if (errorToBool(Block.Code->obtain({}).moveInto(Form)))
      return 0;
    return divideCeil(volume(chooseGroupSize(Block.info(), Form->Code,
                                             Range.Global, Threads)),
                      Lanes);
  }
}

static void serveEvent(Event &Self, const DeviceRequest &Request) {
  switch (Request.Service) {
  case ServeRetainEvent:
    return Self.retain();
  case ServeReleaseEvent:
    return Self.release();
  case ServeSetEventStatus:
    Self.setUserStatus(std::min(Request.Status, CL_COMPLETE));
    return;
  default:
    // Whoever ends an event holds it meanwhile.
    Self.addCallback(CL_COMPLETE,
                     [&Self, Out = at<cl_ulong>(Request.Out)](cl_int) {
                       if (const Event::Timestamps *Times = Self.timestamps()) {
                         Out[0] = Times->Ended - Times->Started;
                         Out[1] = Times->Completed - Times->Started;
                       }
                     });
  }
}

int64_t Relative::serve(const DeviceRequest &Request) {
  Context &Owner = All.Source->context();
  switch (Request.Service) {
  case ServeEnqueueKernel:
  case ServeEnqueueMarker: {
    cl_int Code =
        conclude(Request.Service == ServeEnqueueKernel ? "enqueue_kernel"
                                                       : "enqueue_marker",
                 &Owner, enqueue(Request));
    // The specification gives the cause only to a program built for debugging.
    return !Code || All.Source->outcome()->hasOption("-g") ? Code
                                                           : EnqueueFailure;
  }
  case ServeDefaultQueue:
    return intptr_t(All.defaultQueue());
  case ServeCreateEvent:
    return intptr_t(Ref<Event>::make(Owner).leak()->handle());
  case ServeIsValidEvent:
    return bool(eventOf(Request.Event));
  case ServeRetainEvent:
  case ServeReleaseEvent:
  case ServeSetEventStatus:
  case ServeCaptureTimes:
    if (Event *Self = eventOf(Request.Event))
      serveEvent(*Self, Request);
    return 0;
  case ServeGroupSize:
  case ServeGroupMultiple:
  case ServeSubGroupCount:
  case ServeSubGroupSize:
    return describeBlock(*All.block(Request.Block), Request,
                         All.Target.pool().size());
  }
}

} // namespace oclc::runtime
