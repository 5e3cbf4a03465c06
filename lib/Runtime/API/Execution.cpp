// Entry points that enqueue kernels, compiled and native.

#include "Program/Device.h"
#include "Runtime/API/Enqueue.h"
#include "Runtime/Core/KernelLaunch.h"
#include "Runtime/Core/Platform.h"

using namespace llvm;
using namespace oclc;
using namespace oclc::runtime;

static cl_int readRange(cl_uint Dimensions, const size_t *Offset,
                        const size_t *Global, const size_t *Local,
                        NDRange &Range) {
  if (Dimensions < 1 || Dimensions > 3)
    return CL_INVALID_WORK_DIMENSION;
  Range.Dimensions = Dimensions;
  if (Local)
    Range.Local = {1, 1, 1};
  for (cl_uint Dim = 0; Dim < Dimensions; ++Dim) {
    Range.Global[Dim] = Global ? Global[Dim] : 0;
    Range.Offset[Dim] = Offset ? Offset[Dim] : 0;
    if (Local)
      (*Range.Local)[Dim] = Local[Dim];
    if (!fitsWithin(Range.Offset[Dim], Range.Global[Dim], SIZE_MAX))
      return CL_INVALID_GLOBAL_OFFSET;
  }
  // Work-items and groups have linear IDs.
  return volume(Range.Global) > INT64_MAX ? CL_INVALID_GLOBAL_WORK_SIZE
                                          : CL_SUCCESS;
}

static cl_int checkGroupSize(const KernelInfo &Info, const NDRange &Range) {
  bool HasRequired = Info.RequiredGroupSize[0] != 0;
  if (Range.isEmpty() || (!Range.Local && !HasRequired))
    return CL_SUCCESS;
  Size3 Local = Range.Local.value_or(Info.RequiredGroupSize);
  if (HasRequired && Local != Info.RequiredGroupSize)
    return CL_INVALID_WORK_GROUP_SIZE;
  if (*max_element(Local) > device::MaxWorkGroupSize)
    return CL_INVALID_WORK_ITEM_SIZE;
  if (volume(Local) == 0 || volume(Local) > maxGroupSize(Info))
    return CL_INVALID_WORK_GROUP_SIZE;
  for (int Dim = 0; Dim < 3 && Info.NeedsUniformGroups; ++Dim)
    if (Range.Global[Dim] % Local[Dim] != 0)
      return CL_INVALID_WORK_GROUP_SIZE;
  return CL_SUCCESS;
}

static cl_int enqueueKernel(Enqueue Call, cl_command_type Type,
                            cl_kernel Handle, cl_uint Dimensions,
                            const size_t *Offset, const size_t *Global,
                            const size_t *Local) {
  Kernel *Source = Call.object<Kernel>(Handle);
  NDRange Range;
  Command Launch{Type};
  if (Call.check(readRange(Dimensions, Offset, Global, Local, Range)) &&
      Call.check(checkGroupSize(Source->info(), Range)))
    Call.check(prepareLaunch(*Source, Range, Launch));
  return Call.submit(std::move(Launch));
}

cl_int clEnqueueNDRangeKernel(cl_command_queue Target, cl_kernel Handle,
                              cl_uint Dimensions, const size_t *Offset,
                              const size_t *Global, const size_t *Local,
                              cl_uint WaitCount, const cl_event *WaitList,
                              cl_event *EventOut) {
  return enqueueKernel(Enqueue(Target, WaitCount, WaitList, EventOut),
                       CL_COMMAND_NDRANGE_KERNEL, Handle, Dimensions, Offset,
                       Global, Local);
}

cl_int clEnqueueTask(cl_command_queue Target, cl_kernel Handle,
                     cl_uint WaitCount, const cl_event *WaitList,
                     cl_event *EventOut) {
  size_t One = 1;
  return enqueueKernel(Enqueue(Target, WaitCount, WaitList, EventOut),
                       CL_COMMAND_TASK, Handle, 1, nullptr, &One, &One);
}

cl_int clGetKernelSuggestedLocalWorkSizeKHR(cl_command_queue Target,
                                            cl_kernel Handle,
                                            cl_uint Dimensions,
                                            const size_t *Offset,
                                            const size_t *Global, size_t *Out) {
  Enqueue Call(Target, 0, nullptr, nullptr);
  Kernel *Source = Call.object<Kernel>(Handle);
  NDRange Range;
  Command Unused{};
  Call.check(readRange(Dimensions, Offset, Global, nullptr, Range));
  Call.require(!Range.isEmpty(), CL_INVALID_GLOBAL_WORK_SIZE);
  if (!Call.require(Out) || !Call.check(prepareLaunch(*Source, Range, Unused)))
    return Call.error();
  Size3 Local = chooseGroupSize(Source->info(), Range.Global,
                                Device::get().pool().size());
  std::copy_n(Local.begin(), Dimensions, Out);
  return CL_SUCCESS;
}

cl_int clEnqueueNativeKernel(cl_command_queue Target, void (*Function)(void *),
                             void *Arguments, size_t Size, cl_uint BufferCount,
                             const cl_mem *Buffers, const void **Locations,
                             cl_uint WaitCount, const cl_event *WaitList,
                             cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  if (!Call.require(
          Function && isValidList(Arguments, Size) &&
          isValidList(static_cast<const void *>(Buffers), BufferCount) &&
          isValidList(static_cast<const void *>(Locations), BufferCount)))
    return Call.error();

  auto *Start = static_cast<const char *>(Arguments);
  std::vector<char> Block(Start, Start + Size);
  std::vector<Ref<Memory>> Used;
  for (cl_uint I = 0; I < BufferCount; ++I) {
    Memory *Buffer =
        Buffers[I] ? Call.buffer(Buffers[I], NoHostAccess) : nullptr;
    size_t Offset = uintptr_t(Locations[I]) - uintptr_t(Start);
    if (!Call.require(fitsWithin(Offset, sizeof(void *), Size)))
      return Call.error();
    uintptr_t Address = Buffer ? uintptr_t(Buffer->data()) : 0;
    memcpy(&Block[Offset], &Address, sizeof(Address));
    Used.emplace_back(Buffer);
  }
  auto Work = [Function, Block = std::move(Block),
               Used = std::move(Used)]() mutable {
    Function(Block.empty() ? nullptr : Block.data());
    return CL_COMPLETE;
  };
  return Call.submit(
      {CL_COMMAND_NATIVE_KERNEL, std::move(Work), /*Brief=*/false});
}
