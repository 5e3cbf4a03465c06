// Entry points for command queues, and the commands that only order others.

#include "Runtime/API/Enqueue.h"
#include "Runtime/Core/Platform.h"

using namespace oclc::runtime;

static constexpr cl_command_queue_properties HostQueueFlags =
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;

static Created<Queue> createQueue(cl_context ContextHandle,
                                  cl_device_id DeviceHandle,
                                  cl_command_queue_properties Flags,
                                  std::vector<cl_queue_properties> Properties) {
  Context *Owner = Context::from(ContextHandle);
  if (!Owner)
    return Context::Invalid;
  if (!Device::from(DeviceHandle))
    return Device::Invalid;
  if (!hasOnlyProperties(Properties, {CL_QUEUE_PROPERTIES, CL_QUEUE_SIZE}))
    return CL_INVALID_VALUE;
  // A queue on the device is valid but not supported.
  constexpr cl_command_queue_properties DeviceQueue =
      CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  if (!Properties.empty() &&
      (Flags & ~(CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_PROFILING_ENABLE)) ==
          DeviceQueue)
    return CL_INVALID_QUEUE_PROPERTIES;
  if ((Flags & ~HostQueueFlags) || findProperty(Properties, CL_QUEUE_SIZE))
    return CL_INVALID_VALUE;
  return Ref<Queue>::make(*Owner, Flags, std::move(Properties));
}

cl_command_queue clCreateCommandQueue(cl_context Owner, cl_device_id Target,
                                      cl_command_queue_properties Flags,
                                      cl_int *ErrorOut) {
  return deliver(createQueue(Owner, Target, Flags, {}), ErrorOut);
}

cl_command_queue
clCreateCommandQueueWithProperties(cl_context Owner, cl_device_id Target,
                                   const cl_queue_properties *List,
                                   cl_int *ErrorOut) {
  std::vector<cl_queue_properties> Properties = copyProperties(List);
  auto Flags = findProperty(Properties, CL_QUEUE_PROPERTIES).value_or(0);
  return deliver(createQueue(Owner, Target, Flags, std::move(Properties)),
                 ErrorOut);
}

cl_int clRetainCommandQueue(cl_command_queue Handle) {
  return retainHandle<Queue>(Handle);
}

cl_int clReleaseCommandQueue(cl_command_queue Handle) {
  return releaseHandle<Queue>(Handle);
}

cl_int clGetCommandQueueInfo(cl_command_queue Handle,
                             cl_command_queue_info Name, size_t Capacity,
                             void *Out, size_t *SizeOut) {
  Queue *Self = Queue::from(Handle);
  if (!Self)
    return Queue::Invalid;
  Reply R{Capacity, Out, SizeOut};
  switch (Name) {
  case CL_QUEUE_CONTEXT:
    return R.value<cl_context>(Self->Owner->handle());
  case CL_QUEUE_DEVICE:
    return R.value<cl_device_id>(Device::get().handle());
  case CL_QUEUE_REFERENCE_COUNT:
    return R.value<cl_uint>(Self->references());
  case CL_QUEUE_PROPERTIES:
    return R.value<cl_command_queue_properties>(Self->Flags);
  case CL_QUEUE_PROPERTIES_ARRAY:
    return R.list<cl_queue_properties>(Self->Properties);
  case CL_QUEUE_DEVICE_DEFAULT:
    return R.value<cl_command_queue>(nullptr);
  case CL_QUEUE_SIZE:
    return Queue::Invalid;
  default:
    return CL_INVALID_VALUE;
  }
}

cl_int clFlush(cl_command_queue Handle) {
  return Queue::from(Handle) ? CL_SUCCESS : Queue::Invalid;
}

cl_int clFinish(cl_command_queue Handle) {
  Queue *Self = Queue::from(Handle);
  if (!Self)
    return Queue::Invalid;
  Self->finish();
  return CL_SUCCESS;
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
  Call.require(EventOut);
  return Call.submit({CL_COMMAND_MARKER});
}

cl_int clEnqueueBarrier(cl_command_queue Target) {
  return clEnqueueBarrierWithWaitList(Target, 0, nullptr, nullptr);
}

cl_int clEnqueueWaitForEvents(cl_command_queue Target, cl_uint WaitCount,
                              const cl_event *WaitList) {
  if (Queue::from(Target) && (WaitCount == 0 || !WaitList))
    return CL_INVALID_VALUE;
  cl_int Error =
      clEnqueueBarrierWithWaitList(Target, WaitCount, WaitList, nullptr);
  return Error == CL_INVALID_EVENT_WAIT_LIST ? Event::Invalid : Error;
}
