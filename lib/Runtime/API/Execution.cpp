// Entry points that enqueue kernels, compiled and native.

#include "Runtime/API/Enqueue.h"
#include "Runtime/Commands/Kernels.h"

using namespace llvm;
using namespace oclc;
using namespace oclc::runtime;

cl_int clEnqueueNDRangeKernel(cl_command_queue Target, cl_kernel Handle,
                              cl_uint Dimensions, const size_t *Offset,
                              const size_t *Global, const size_t *Local,
                              cl_uint WaitCount, const cl_event *WaitList,
                              cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  Kernel *Source = Call.object<Kernel>(Handle);
  NDRange Range = readRange(Call, Dimensions, Offset, Global, Local);
  return Call.submit(
      launchKernel(Call, CL_COMMAND_NDRANGE_KERNEL, Source, Range));
}

cl_int clEnqueueTask(cl_command_queue Target, cl_kernel Handle,
                     cl_uint WaitCount, const cl_event *WaitList,
                     cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  return Call.submit(launchKernel(Call, CL_COMMAND_TASK,
                                  Call.object<Kernel>(Handle),
                                  {.Local = Size3{1, 1, 1}}));
}

cl_int clGetKernelSuggestedLocalWorkSizeKHR(cl_command_queue Target,
                                            cl_kernel Handle,
                                            cl_uint Dimensions,
                                            const size_t *Offset,
                                            const size_t *Global, size_t *Out) {
  Enqueue Call(Target, 0, nullptr, nullptr);
  Kernel *Source = Call.object<Kernel>(Handle);
  NDRange Range = readRange(Call, Dimensions, Offset, Global, nullptr);
  Call.require(!Range.isEmpty(), CL_INVALID_GLOBAL_WORK_SIZE,
               "the global size is null or 0");
  Size3 Local = {};
  if (Call.given(Out, "the place for the local size") &&
      Call.check(suggestGroupSize(*Source, Range, Call.device(), Local)))
    std::copy_n(Local.begin(), Dimensions, Out);
  return Call.finish();
}

cl_int clEnqueueNativeKernel(cl_command_queue Target, void (*Function)(void *),
                             void *Arguments, size_t Size, cl_uint BufferCount,
                             const cl_mem *Buffers, const void **Locations,
                             cl_uint WaitCount, const cl_event *WaitList,
                             cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  Call.require(Function, CL_INVALID_VALUE, "the function is null");
  Call.check(checkList(Arguments, Size, "the arguments' bytes"));
  Call.check(checkList(Buffers, BufferCount, "buffers"));
  if (!Call.check(checkList(Locations, BufferCount, "the buffers' locations")))
    return Call.finish();

  auto *Start = static_cast<const char *>(Arguments);
  std::vector<char> Block(Start, Start + Size);
  std::vector<Ref<Memory>> Used;
  for (cl_uint I = 0; I < BufferCount; ++I) {
    Memory *Buffer =
        Buffers[I] ? buffer(Call, Buffers[I], DeviceReads) : nullptr;
    size_t Offset = uintptr_t(Locations[I]) - uintptr_t(Start);
    if (!Call.require(
            fitsWithin(Offset, sizeof(void *), Size), CL_INVALID_VALUE,
            "the location of buffer {} is outside the {} bytes of arguments", I,
            Size))
      return Call.finish();
    uintptr_t Address = Buffer ? uintptr_t(Buffer->data()) : 0;
    memcpy(&Block[Offset], &Address, sizeof(Address));
    Used.emplace_back(Buffer);
  }
  for (const Ref<Memory> &Each : Used)
    if (Each && Each->Checked)
      Each->Checked->write(Each->data() - Each->Checked->Start, Each->Size);
  auto Work = [Function, Block = std::move(Block),
               Used = std::move(Used)]() mutable {
    Function(Block.empty() ? nullptr : Block.data());
    return Status();
  };
  return Call.submit(
      {CL_COMMAND_NATIVE_KERNEL, std::move(Work), /*Brief=*/false});
}
