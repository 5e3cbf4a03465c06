// Entry points of cl_intel_unified_shared_memory, which SYCL programs use. The
// three kinds of allocation differ only in what queries say of them.

#include "Runtime/API/Enqueue.h"
#include "Runtime/API/Extensions.h"
#include "Runtime/API/MemoryFlags.h"
#include "Runtime/Core/Kernel.h"

using namespace oclc::runtime;

static Status readAllocationFlags(const cl_mem_properties_intel *Properties,
                                  SharedBlock &Block) {
  std::vector<cl_mem_properties_intel> List = copyProperties(Properties);
  if (Status Error = checkProperties(List, {CL_MEM_ALLOC_FLAGS_INTEL},
                                     CL_INVALID_PROPERTY))
    return Error;
  Block.Flags = findProperty(List, CL_MEM_ALLOC_FLAGS_INTEL).value_or(0);
  cl_mem_alloc_flags_intel Place =
      Block.Flags & ~cl_bitfield(CL_MEM_ALLOC_WRITE_COMBINED_INTEL);
  return require(
      Place == 0 || (Block.Type == CL_MEM_TYPE_SHARED_INTEL &&
                     (Place == CL_MEM_ALLOC_INITIAL_PLACEMENT_DEVICE_INTEL ||
                      Place == CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL)),
      CL_INVALID_PROPERTY, "the flags {} do not suit this kind of allocation",
      Hex{Place});
}

static void *allocate(cl_context Handle, cl_device_id Target,
                      const cl_mem_properties_intel *Properties,
                      SharedBlock Block, cl_uint Alignment, cl_int *ErrorOut,
                      const char *Function = __builtin_FUNCTION()) {
  auto Body = [&](Context &Owner) {
    if (Target || Block.Type == CL_MEM_TYPE_DEVICE_INTEL)
      if (Status Error = checkDevice(Owner, Target))
        return Error;
    Block.Target = Device::from(Target);
    if (Status Error = readAllocationFlags(Properties, Block))
      return Error;
    if (Status Error = checkAllocationSize(Block.Size))
      return Error;
    return Owner.Shared.allocate(Block, Alignment);
  };
  setIfWanted(ErrorOut, callOn<Context>(Handle, Body, Function));
  return Block.Start;
}

void *clHostMemAllocINTEL(cl_context Handle,
                          const cl_mem_properties_intel *Properties,
                          size_t Size, cl_uint Alignment, cl_int *ErrorOut) {
  return allocate(Handle, nullptr, Properties, {Size, CL_MEM_TYPE_HOST_INTEL},
                  Alignment, ErrorOut);
}

void *clDeviceMemAllocINTEL(cl_context Handle, cl_device_id Target,
                            const cl_mem_properties_intel *Properties,
                            size_t Size, cl_uint Alignment, cl_int *ErrorOut) {
  return allocate(Handle, Target, Properties, {Size, CL_MEM_TYPE_DEVICE_INTEL},
                  Alignment, ErrorOut);
}

void *clSharedMemAllocINTEL(cl_context Handle, cl_device_id Target,
                            const cl_mem_properties_intel *Properties,
                            size_t Size, cl_uint Alignment, cl_int *ErrorOut) {
  return allocate(Handle, Target, Properties, {Size, CL_MEM_TYPE_SHARED_INTEL},
                  Alignment, ErrorOut);
}

cl_int clMemFreeINTEL(cl_context Handle, void *Pointer) {
  return callOn<Context>(
      Handle, [&](Context &Owner) { return Owner.Shared.free(Pointer); });
}

cl_int clMemBlockingFreeINTEL(cl_context Handle, void *Pointer) {
  return callOn<Context>(Handle, [&](Context &Owner) {
    // Any command may reach the memory, through a pointer that it loads.
    if (Owner.Shared.bytesAt(Pointer))
      Owner.finish();
    return Owner.Shared.free(Pointer);
  });
}

static Status describeBlock(const SharedBlock &Block, Reply R) {
  switch (R.Name) {
  case CL_MEM_ALLOC_TYPE_INTEL:
    return R.value<cl_unified_shared_memory_type_intel>(Block.Type);
  case CL_MEM_ALLOC_BASE_PTR_INTEL:
    return R.value<void *>(Block.Start);
  case CL_MEM_ALLOC_SIZE_INTEL:
    return R.value<size_t>(Block.Size);
  case CL_MEM_ALLOC_DEVICE_INTEL:
    return R.value<cl_device_id>(Block.Target ? Block.Target->handle()
                                              : nullptr);
  case CL_MEM_ALLOC_FLAGS_INTEL:
    return R.value<cl_mem_alloc_flags_intel>(Block.Flags);
  default:
    return R.unknown();
  }
}

cl_int clGetMemAllocInfoINTEL(cl_context Handle, const void *Pointer,
                              cl_mem_info_intel Name, size_t Capacity,
                              void *Out, size_t *SizeOut) {
  return callOn<Context>(Handle, [&](Context &Owner) {
    SharedBlock Block = Owner.Shared.blockAt(Pointer);
    return describeBlock(Block.Type == CL_MEM_TYPE_UNKNOWN_INTEL ? SharedBlock()
                                                                 : Block,
                         {Name, Capacity, Out, SizeOut});
  });
}

cl_int clSetKernelArgMemPointerINTEL(cl_kernel Handle, cl_uint Index,
                                     const void *Pointer) {
  return callOn<Kernel>(Handle, [&](Kernel &Self) {
    return Self.setSharedPointer(Index, Pointer);
  });
}

cl_int clEnqueueMemFillINTEL(cl_command_queue Target, void *Pointer,
                             const void *Pattern, size_t PatternSize,
                             size_t Size, cl_uint WaitCount,
                             const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  return Call.submit(fillShared(Call, CL_COMMAND_MEMFILL_INTEL, Pointer,
                                Pattern, PatternSize, Size));
}

cl_int clEnqueueMemsetINTEL(cl_command_queue Target, void *Pointer,
                            cl_int Value, size_t Size, cl_uint WaitCount,
                            const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  char Byte = Value;
  return Call.submit(
      fillShared(Call, CL_COMMAND_MEMFILL_INTEL, Pointer, &Byte, 1, Size));
}

cl_int clEnqueueMemcpyINTEL(cl_command_queue Target, cl_bool Blocking,
                            void *Destination, const void *Source, size_t Size,
                            cl_uint WaitCount, const cl_event *WaitList,
                            cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  return Call.submit(
      copyShared(Call, CL_COMMAND_MEMCPY_INTEL, Destination, Source, Size),
      Blocking);
}

cl_int clEnqueueMigrateMemINTEL(cl_command_queue Target, const void *Pointer,
                                size_t Size, cl_mem_migration_flags Flags,
                                cl_uint WaitCount, const cl_event *WaitList,
                                cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  sharedRange(Call, Pointer, Size);
  checkMigrationFlags(Call, Flags);
  return Call.submit({CL_COMMAND_MIGRATEMEM_INTEL});
}

cl_int clEnqueueMemAdviseINTEL(cl_command_queue Target, const void *Pointer,
                               size_t Size, cl_mem_advice_intel Advice,
                               cl_uint WaitCount, const cl_event *WaitList,
                               cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  sharedRange(Call, Pointer, Size);
  Call.require(Advice == 0, CL_INVALID_VALUE, "the advice {} is unknown",
               Hex{Advice});
  return Call.submit({CL_COMMAND_MEMADVISE_INTEL});
}

ExtensionFunctions oclc::runtime::unifiedMemoryFunctions() {
  return {OCLC_EXTENSION(clHostMemAllocINTEL),
          OCLC_EXTENSION(clDeviceMemAllocINTEL),
          OCLC_EXTENSION(clSharedMemAllocINTEL),
          OCLC_EXTENSION(clMemFreeINTEL),
          OCLC_EXTENSION(clMemBlockingFreeINTEL),
          OCLC_EXTENSION(clGetMemAllocInfoINTEL),
          OCLC_EXTENSION(clSetKernelArgMemPointerINTEL),
          OCLC_EXTENSION(clEnqueueMemFillINTEL),
          OCLC_EXTENSION(clEnqueueMemsetINTEL),
          OCLC_EXTENSION(clEnqueueMemcpyINTEL),
          OCLC_EXTENSION(clEnqueueMigrateMemINTEL),
          OCLC_EXTENSION(clEnqueueMemAdviseINTEL)};
}
