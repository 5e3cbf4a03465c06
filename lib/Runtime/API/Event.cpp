// Entry points for events.

#include "Runtime/API/Boundary.h"
#include "Runtime/Core/Queue.h"

using namespace oclc::runtime;

cl_event clCreateUserEvent(cl_context Handle, cl_int *ErrorOut) {
  return createIn<Context>(Handle, ErrorOut, [](Context &Owner) {
    return Created(Ref<Event>::make(Owner));
  });
}

cl_int clSetUserEventStatus(cl_event Handle, cl_int Result) {
  return callOn<Event>(Handle, [&](Event &Self) {
    if (Self.queue())
      return refuse(Event::Invalid,
                    "the event is a command's, not a user event");
    if (Result > CL_COMPLETE)
      return refuse(CL_INVALID_VALUE,
                    "the status {} is neither CL_COMPLETE nor an error",
                    Result);
    return require(Self.setUserStatus(Result), CL_INVALID_OPERATION,
                   "the event's status has been set before");
  });
}

cl_int clRetainEvent(cl_event Handle) { return retainHandle<Event>(Handle); }

cl_int clReleaseEvent(cl_event Handle) { return releaseHandle<Event>(Handle); }

static Status waitForAll(cl_uint Count, const cl_event *Handles,
                         llvm::SmallVector<Ref<Event>> &Events) {
  if (Status Error = checkFilledList(Handles, Count, "events"))
    return Error;
  for (cl_uint I = 0; I < Count; ++I) {
    Event *Next = Event::from(Handles[I]);
    if (!Next)
      return Event::invalid(Handles[I]);
    Events.emplace_back(Next);
    if (&Next->context() != &Events.front()->context())
      return refuse(CL_INVALID_CONTEXT,
                    "events 0 and {} are of different contexts", I);
  }
  for (const Ref<Event> &Awaited : Events)
    Awaited->wait();
  for (cl_uint I = 0; I < Count; ++I)
    if (cl_int Result = Events[I]->status())
      return refuse(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                    "event {} of the list ended with the status {}", I, Result);
  return {};
}

cl_int clWaitForEvents(cl_uint Count, const cl_event *Handles) {
  const Context *Told = Count && Handles ? contextOf(Handles[0]) : nullptr;
  // A callback may release the host program's own reference.
  llvm::SmallVector<Ref<Event>> Events;
  return conclude(__func__, Told, waitForAll(Count, Handles, Events));
}

cl_int clSetEventCallback(cl_event Handle, cl_int Trigger,
                          void (*Callback)(cl_event, cl_int, void *),
                          void *UserData) {
  return callOn<Event>(Handle, [&](Event &Self) {
    if (!Callback)
      return refuse(CL_INVALID_VALUE, "the callback is null");
    if (Trigger < CL_COMPLETE || Trigger > CL_SUBMITTED)
      return refuse(CL_INVALID_VALUE, "the status {} has no callbacks",
                    Trigger);
    Self.addCallback(
        Trigger, [=](cl_int Result) { Callback(Handle, Result, UserData); });
    return Status();
  });
}

static Status describeEvent(Event &Self, Reply R) {
  switch (R.Name) {
  case CL_EVENT_COMMAND_QUEUE:
    return R.value<cl_command_queue>(Self.queue() ? Self.queue()->handle()
                                                  : nullptr);
  case CL_EVENT_CONTEXT:
    return R.value<cl_context>(Self.context().handle());
  case CL_EVENT_COMMAND_TYPE:
    return R.value<cl_command_type>(Self.Type);
  case CL_EVENT_COMMAND_EXECUTION_STATUS:
    return R.value<cl_int>(Self.status());
  case CL_EVENT_REFERENCE_COUNT:
    return R.value<cl_uint>(Self.references());
  default:
    return R.unknown();
  }
}

cl_int clGetEventInfo(cl_event Handle, cl_event_info Name, size_t Capacity,
                      void *Out, size_t *SizeOut) {
  return answer<Event>(Handle, {Name, Capacity, Out, SizeOut}, describeEvent);
}

static Status describeTimes(Event &Self, Reply R) {
  const Event::Timestamps *Times = Self.timestamps();
  if (!Times)
    return refuse(CL_PROFILING_INFO_NOT_AVAILABLE, "{}",
                  !Self.queue() ? "a user event has no times"
                  : Self.queue()->Flags & CL_QUEUE_PROFILING_ENABLE
                      ? "the command is not complete"
                      : "the queue lacks CL_QUEUE_PROFILING_ENABLE");
  switch (R.Name) {
  case CL_PROFILING_COMMAND_QUEUED:
  case CL_PROFILING_COMMAND_SUBMIT:
    return R.value<cl_ulong>(Times->Queued);
  case CL_PROFILING_COMMAND_START:
    return R.value<cl_ulong>(Times->Started);
  case CL_PROFILING_COMMAND_END:
  case CL_PROFILING_COMMAND_COMPLETE:
    return R.value<cl_ulong>(Times->Ended);
  default:
    return R.unknown();
  }
}

cl_int clGetEventProfilingInfo(cl_event Handle, cl_profiling_info Name,
                               size_t Capacity, void *Out, size_t *SizeOut) {
  return answer<Event>(Handle, {Name, Capacity, Out, SizeOut}, describeTimes);
}
