// Entry points for events.

#include "Runtime/API/Boundary.h"
#include "Runtime/Core/Queue.h"

using namespace oclc::runtime;

static Created<Event> createUserEvent(Context *Owner) {
  if (!Owner)
    return Context::Invalid;
  return Ref<Event>::make(*Owner);
}

cl_event clCreateUserEvent(cl_context Owner, cl_int *ErrorOut) {
  return deliver(createUserEvent(Context::from(Owner)), ErrorOut);
}

cl_int clSetUserEventStatus(cl_event Handle, cl_int Status) {
  Event *Self = Event::from(Handle);
  if (!Self || Self->queue())
    return Event::Invalid;
  if (Status > CL_COMPLETE)
    return CL_INVALID_VALUE;
  return Self->setUserStatus(Status) ? CL_SUCCESS : CL_INVALID_OPERATION;
}

cl_int clRetainEvent(cl_event Handle) { return retainHandle<Event>(Handle); }

cl_int clReleaseEvent(cl_event Handle) { return releaseHandle<Event>(Handle); }

cl_int clWaitForEvents(cl_uint Count, const cl_event *Handles) {
  if (Count == 0 || !Handles)
    return CL_INVALID_VALUE;
  // A callback may release the host program's own reference.
  llvm::SmallVector<Ref<Event>> Events;
  for (cl_event Handle : llvm::ArrayRef(Handles, Count)) {
    if (!Events.emplace_back(Event::from(Handle)))
      return Event::Invalid;
    if (&Events.back()->context() != &Events.front()->context())
      return CL_INVALID_CONTEXT;
  }
  cl_int Result = CL_SUCCESS;
  for (const Ref<Event> &Awaited : Events) {
    Awaited->wait();
    if (Awaited->status() < 0)
      Result = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  }
  return Result;
}

cl_int clSetEventCallback(cl_event Handle, cl_int Trigger,
                          void (*Callback)(cl_event, cl_int, void *),
                          void *UserData) {
  Event *Self = Event::from(Handle);
  if (!Self)
    return Event::Invalid;
  if (!Callback || Trigger < CL_COMPLETE || Trigger > CL_SUBMITTED)
    return CL_INVALID_VALUE;
  Self->addCallback(Trigger,
                    [=](cl_int Status) { Callback(Handle, Status, UserData); });
  return CL_SUCCESS;
}

cl_int clGetEventInfo(cl_event Handle, cl_event_info Name, size_t Capacity,
                      void *Out, size_t *SizeOut) {
  Event *Self = Event::from(Handle);
  if (!Self)
    return Event::Invalid;
  Reply R{Capacity, Out, SizeOut};
  switch (Name) {
  case CL_EVENT_COMMAND_QUEUE:
    return R.value<cl_command_queue>(Self->queue() ? Self->queue()->handle()
                                                   : nullptr);
  case CL_EVENT_CONTEXT:
    return R.value<cl_context>(Self->context().handle());
  case CL_EVENT_COMMAND_TYPE:
    return R.value<cl_command_type>(Self->Type);
  case CL_EVENT_COMMAND_EXECUTION_STATUS:
    return R.value<cl_int>(Self->status());
  case CL_EVENT_REFERENCE_COUNT:
    return R.value<cl_uint>(Self->references());
  default:
    return CL_INVALID_VALUE;
  }
}

cl_int clGetEventProfilingInfo(cl_event Handle, cl_profiling_info Name,
                               size_t Capacity, void *Out, size_t *SizeOut) {
  Event *Self = Event::from(Handle);
  if (!Self)
    return Event::Invalid;
  const Event::Timestamps *Times = Self->timestamps();
  if (!Times)
    return CL_PROFILING_INFO_NOT_AVAILABLE;
  Reply R{Capacity, Out, SizeOut};
  switch (Name) {
  case CL_PROFILING_COMMAND_QUEUED:
  case CL_PROFILING_COMMAND_SUBMIT:
    return R.value<cl_ulong>(Times->Queued);
  case CL_PROFILING_COMMAND_START:
    return R.value<cl_ulong>(Times->Started);
  case CL_PROFILING_COMMAND_END:
  case CL_PROFILING_COMMAND_COMPLETE:
    return R.value<cl_ulong>(Times->Ended);
  default:
    return CL_INVALID_VALUE;
  }
}
