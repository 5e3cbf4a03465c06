// Entry points for command queues, and the commands that only order others.

#include "Runtime/API/Enqueue.h"

using namespace oclc::runtime;

static Status
checkQueueFlags(cl_command_queue_properties Flags,
                const std::vector<cl_queue_properties> &Properties) {
  std::optional<cl_queue_properties> Size =
      findProperty(Properties, CL_QUEUE_SIZE);
  // Only a list of properties can ask for a queue on the device.
  if (Properties.empty() || !(Flags & CL_QUEUE_ON_DEVICE)) {
    if (Flags & ~HostQueueFlags)
      return refuse(CL_INVALID_VALUE,
                    "the flags {} are not those of a queue on the host",
                    Hex{Flags});
    return require(!Size, CL_INVALID_VALUE,
                   "only a queue on the device has a CL_QUEUE_SIZE");
  }
  if ((Flags & ~(CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_PROFILING_ENABLE)) !=
      (CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE))
    return refuse(CL_INVALID_VALUE,
                  "the flags {} are not those of a queue on the device, which "
                  "is out of order",
                  Hex{Flags});
  return require(Size <= MaxQueueSize, CL_INVALID_VALUE,
                 "CL_QUEUE_SIZE is {}, but at most {}", Size.value_or(0),
                 MaxQueueSize);
}

static Created<Queue> createQueue(Context &Owner, cl_device_id Target,
                                  cl_command_queue_properties Flags,
                                  std::vector<cl_queue_properties> Properties) {
  if (Status Error = checkDevice(Owner, Target))
    return Error;
  if (Status Error = checkProperties(
          Properties, {CL_QUEUE_PROPERTIES, CL_QUEUE_SIZE}, CL_INVALID_VALUE))
    return Error;
  if (Status Error = checkQueueFlags(Flags, Properties))
    return Error;
  auto New = Ref<Queue>::make(Owner, *Device::from(Target), Flags,
                              std::move(Properties));
  return Flags & CL_QUEUE_ON_DEVICE_DEFAULT
             ? Owner.setDefaultQueue(*New, /*Replace=*/false)
             : New;
}

cl_command_queue clCreateCommandQueue(cl_context Handle, cl_device_id Target,
                                      cl_command_queue_properties Flags,
                                      cl_int *ErrorOut) {
  return createIn<Context>(Handle, ErrorOut, [&](Context &Owner) {
    return createQueue(Owner, Target, Flags, {});
  });
}

cl_command_queue
clCreateCommandQueueWithProperties(cl_context Handle, cl_device_id Target,
                                   const cl_queue_properties *List,
                                   cl_int *ErrorOut) {
  std::vector<cl_queue_properties> Properties = copyProperties(List);
  auto Flags = findProperty(Properties, CL_QUEUE_PROPERTIES).value_or(0);
  return createIn<Context>(Handle, ErrorOut, [&](Context &Owner) {
    return createQueue(Owner, Target, Flags, std::move(Properties));
  });
}

cl_int clSetDefaultDeviceCommandQueue(cl_context Handle, cl_device_id Target,
                                      cl_command_queue QueueHandle) {
  return callOn<Context>(Handle, [&](Context &Owner) {
    if (Status Error = checkDevice(Owner, Target))
      return Error;
    Queue *New = Queue::from(QueueHandle);
    if (!New)
      return Queue::invalid(QueueHandle);
    if (!New->isOnDevice() || &New->context() != &Owner ||
        New->Target->handle() != Target)
      return refuse(Queue::Invalid,
                    "the queue is not on this device in this context");
    Owner.setDefaultQueue(*New, /*Replace=*/true);
    return Status();
  });
}

cl_int clRetainCommandQueue(cl_command_queue Handle) {
  return retainHandle<Queue>(Handle);
}

cl_int clReleaseCommandQueue(cl_command_queue Handle) {
  return releaseHandle<Queue>(Handle);
}

static Status describeQueue(Queue &Self, Reply R) {
  switch (R.Name) {
  case CL_QUEUE_CONTEXT:
    return R.value<cl_context>(Self.Owner->handle());
  case CL_QUEUE_DEVICE:
    return R.value<cl_device_id>(Self.Target->handle());
  case CL_QUEUE_REFERENCE_COUNT:
    return R.value<cl_uint>(Self.references());
  case CL_QUEUE_PROPERTIES:
    return R.value<cl_command_queue_properties>(Self.Flags);
  case CL_QUEUE_PROPERTIES_ARRAY:
    return R.list<cl_queue_properties>(Self.Properties);
  case CL_QUEUE_DEVICE_DEFAULT: {
    Ref<Queue> Default = Self.context().defaultQueue(*Self.Target);
    return R.value<cl_command_queue>(Default ? Default->handle() : nullptr);
  }
  case CL_QUEUE_SIZE:
    if (!Self.isOnDevice())
      return refuse(Queue::Invalid, "a queue on the host has no size");
    return R.value<cl_uint>(findProperty(Self.Properties, CL_QUEUE_SIZE)
                                .value_or(PreferredQueueSize));
  default:
    return R.unknown();
  }
}

cl_int clGetCommandQueueInfo(cl_command_queue Handle,
                             cl_command_queue_info Name, size_t Capacity,
                             void *Out, size_t *SizeOut) {
  return answer<Queue>(Handle, {Name, Capacity, Out, SizeOut}, describeQueue);
}

cl_int clFlush(cl_command_queue Handle) {
  return callOn<Queue>(Handle, [](Queue &Self) { return Self.checkOnHost(); });
}

cl_int clFinish(cl_command_queue Handle) {
  return callOn<Queue>(Handle, [](Queue &Self) {
    if (Status Error = Self.checkOnHost())
      return Error;
    // A callback may release the queue meanwhile.
    Ref<Queue> Held(&Self);
    Self.finish();
    return Self.takeFailure();
  });
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue Target, cl_uint WaitCount,
                                   const cl_event *WaitList,
                                   cl_event *EventOut) {
  return Enqueue(Target, WaitCount, WaitList, EventOut)
      .submit({CL_COMMAND_MARKER});
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue Target, cl_uint WaitCount,
                                    const cl_event *WaitList,
                                    cl_event *EventOut) {
  return Enqueue(Target, WaitCount, WaitList, EventOut)
      .submit({CL_COMMAND_BARRIER});
}

cl_int clEnqueueMarker(cl_command_queue Target, cl_event *EventOut) {
  Enqueue Call(Target, 0, nullptr, EventOut);
  Call.given(EventOut, "the place for the event");
  return Call.submit({CL_COMMAND_MARKER});
}

cl_int clEnqueueBarrier(cl_command_queue Target) {
  return Enqueue(Target, 0, nullptr, nullptr).submit({CL_COMMAND_BARRIER});
}

cl_int clEnqueueWaitForEvents(cl_command_queue Target, cl_uint WaitCount,
                              const cl_event *WaitList) {
  Enqueue Call(Target, 0, nullptr, nullptr);
  if (Call.check(checkFilledList(WaitList, WaitCount, "events")))
    Call.waitFor({WaitList, WaitCount}, Event::Invalid);
  return Call.submit({CL_COMMAND_BARRIER});
}
