// Entry points that create, finalize, enqueue and describe command buffers.

#include "Runtime/API/Enqueue.h"
#include "Runtime/API/Recording.h"

namespace oclc::runtime {

static Status checkOneQueue(cl_uint Count, const cl_command_queue *Queues) {
  if (Count != 1)
    return refuse(CL_INVALID_VALUE, "a command buffer has 1 queue, not {}",
                  Count);
  return checkList(Queues, Count, "queues");
}

static Created<CommandBuffer>
createCommandBuffer(cl_uint Count, const cl_command_queue *Queues,
                    std::vector<cl_properties> List) {
  if (Status Error = checkOneQueue(Count, Queues))
    return Error;
  Queue *Home = Queue::from(Queues[0]);
  if (!Home)
    return Queue::invalid(Queues[0]);
  if (Status Error = Home->checkOnHost())
    return Error;
  if (Status Error =
          checkProperties(List,
                          {CL_COMMAND_BUFFER_FLAGS_KHR,
                           CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR},
                          CL_INVALID_VALUE))
    return Error;
  constexpr cl_properties Known =
      CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR | CL_COMMAND_BUFFER_MUTABLE_KHR;
  cl_properties Flags =
      findProperty(List, CL_COMMAND_BUFFER_FLAGS_KHR).value_or(0);
  if (Flags & ~Known)
    return refuse(CL_INVALID_VALUE, "the command buffer flags {} are unknown",
                  Hex{Flags & ~Known});
  if (Status Error = checkAssertions(
          findProperty(List, CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR)
              .value_or(0)))
    return Error;
  return Ref<CommandBuffer>::make(*Home, Flags & CL_COMMAND_BUFFER_MUTABLE_KHR,
                                  std::move(List));
}

static cl_command_buffer_khr
clCreateCommandBufferKHR(cl_uint Count, const cl_command_queue *Queues,
                         const cl_properties *List, cl_int *ErrorOut) {
  return deliver(createCommandBuffer(Count, Queues, copyProperties(List)),
                 Count && Queues ? contextOf(Queues[0]) : nullptr, ErrorOut,
                 __func__);
}

static cl_int clRetainCommandBufferKHR(cl_command_buffer_khr Handle) {
  return retainHandle<CommandBuffer>(Handle);
}

static cl_int clReleaseCommandBufferKHR(cl_command_buffer_khr Handle) {
  return releaseHandle<CommandBuffer>(Handle);
}

static cl_int clFinalizeCommandBufferKHR(cl_command_buffer_khr Handle) {
  return callOn<CommandBuffer>(
      Handle, [](CommandBuffer &Self) { return Self.finalize(); });
}

static cl_int
clEnqueueCommandBufferKHR(cl_uint Count, const cl_command_queue *Queues,
                          cl_command_buffer_khr Handle, cl_uint WaitCount,
                          const cl_event *WaitList, cl_event *EventOut) {
  BufferCall Choice(Handle);
  if (Count != 0 || Queues)
    Choice.check(checkOneQueue(Count, Queues));
  if (Queue *Other = Queues && !Choice.failed()
                         ? Choice.object<Queue>(Queues[0])
                         : nullptr)
    Choice.require(Other->Target.get() == &Choice.device(), Device::Invalid,
                   "the queue is of another device than the command buffer");
  Command Replay{};
  if (Choice.failed() || !Choice.check(Choice.Buffer->replay(Replay)))
    return Choice.finish();
  return Enqueue(Queues ? Queues[0] : Choice.Buffer->Home->handle(), WaitCount,
                 WaitList, EventOut)
      .submit(std::move(Replay));
}

static Status describeCommandBuffer(CommandBuffer &Self, Reply R) {
  switch (R.Name) {
  case CL_COMMAND_BUFFER_NUM_QUEUES_KHR:
    return R.value<cl_uint>(1);
  case CL_COMMAND_BUFFER_QUEUES_KHR:
    return R.value<cl_command_queue>(Self.Home->handle());
  case CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR:
    return R.value<cl_uint>(Self.references());
  case CL_COMMAND_BUFFER_STATE_KHR:
    return R.value<cl_command_buffer_state_khr>(Self.state());
  case CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR:
    return R.list<cl_properties>(Self.Properties);
  case CL_COMMAND_BUFFER_CONTEXT_KHR:
    return R.value<cl_context>(Self.context().handle());
  default:
    return R.unknown();
  }
}

static cl_int clGetCommandBufferInfoKHR(cl_command_buffer_khr Handle,
                                        cl_uint Name, size_t Capacity,
                                        void *Out, size_t *SizeOut) {
  return answer<CommandBuffer>(Handle, {Name, Capacity, Out, SizeOut},
                               describeCommandBuffer);
}

ExtensionFunctions commandBufferFunctions() {
  return {OCLC_EXTENSION(clCreateCommandBufferKHR),
          OCLC_EXTENSION(clRetainCommandBufferKHR),
          OCLC_EXTENSION(clReleaseCommandBufferKHR),
          OCLC_EXTENSION(clFinalizeCommandBufferKHR),
          OCLC_EXTENSION(clEnqueueCommandBufferKHR),
          OCLC_EXTENSION(clGetCommandBufferInfoKHR)};
}

} // namespace oclc::runtime
