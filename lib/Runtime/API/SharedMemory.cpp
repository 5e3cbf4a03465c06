// Entry points for shared virtual memory. Kernels run in the host's address
// space, so any pointer is fine-grained and mapping has nothing to do.

#include "Runtime/API/Enqueue.h"
#include "Runtime/API/MemoryFlags.h"
#include "Runtime/Core/Platform.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace oclc::runtime;

/// Host memory, which must not run past the end if we allocated it.
static Operand sharedRange(Enqueue &Call, const void *Pointer, size_t Size) {
  Operand Range = Call.hostRange(Pointer);
  if (!Call.error())
    if (size_t Available = Call.context().sharedBytesAt(Pointer))
      Call.require(Size <= Available);
  return Range;
}

void *clSVMAlloc(cl_context Handle, cl_svm_mem_flags Flags, size_t Size,
                 cl_uint Alignment) {
  constexpr cl_uint MaxAlignment = 4096;
  Context *Owner = Context::from(Handle);
  cl_svm_mem_flags Grain = Flags & ~KernelAccessFlags;
  if (!Owner || !areValidFlags(Flags & KernelAccessFlags) ||
      (Grain != 0 && (Grain & ~cl_svm_mem_flags(CL_MEM_SVM_ATOMICS)) !=
                         CL_MEM_SVM_FINE_GRAIN_BUFFER) ||
      Size == 0 || Size > Device::get().MaxAllocation ||
      popcount(Alignment) > 1 || Alignment > MaxAlignment)
    return nullptr;
  return Owner->allocateShared(
      Size, std::max<size_t>(Alignment, oclc::LaunchAlignment));
}

void clSVMFree(cl_context Handle, void *Pointer) {
  if (Context *Owner = Context::from(Handle))
    Owner->freeShared(Pointer);
}

cl_int clEnqueueSVMFree(cl_command_queue Target, cl_uint Count, void **Pointers,
                        void (*Free)(cl_command_queue, cl_uint, void **,
                                     void *),
                        void *UserData, cl_uint WaitCount,
                        const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  if (!Call.require(isValidList(static_cast<void *>(Pointers), Count)))
    return Call.error();
  auto Work = [=, Owner = &Call.context(),
               List = std::vector(Pointers, Pointers + Count)]() mutable {
    if (Free)
      Free(Target, Count, List.data(), UserData);
    else
      for (void *Pointer : List)
        Owner->freeShared(Pointer);
    return CL_COMPLETE;
  };
  return Call.submit({CL_COMMAND_SVM_FREE, std::move(Work), /*Brief=*/!Free});
}

cl_int clEnqueueSVMMemcpy(cl_command_queue Target, cl_bool Blocking,
                          void *Destination, const void *Source, size_t Size,
                          cl_uint WaitCount, const cl_event *WaitList,
                          cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  Operand To = sharedRange(Call, Destination, Size);
  Operand From = sharedRange(Call, Source, Size);
  if (!Call.error() && overlaps(To.Box, From.Box, {Size}))
    return CL_MEM_COPY_OVERLAP;
  return Call.copy(CL_COMMAND_SVM_MEMCPY, To, From, {Size}, Blocking);
}

cl_int clEnqueueSVMMemFill(cl_command_queue Target, void *Pointer,
                           const void *Pattern, size_t PatternSize, size_t Size,
                           cl_uint WaitCount, const cl_event *WaitList,
                           cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  return Call.fillRange(
      CL_COMMAND_SVM_MEMFILL, sharedRange(Call, Pointer, Size),
      reinterpret_cast<uintptr_t>(Pointer), Size, Pattern, PatternSize);
}

cl_int clEnqueueSVMMap(cl_command_queue Target, cl_bool Blocking,
                       cl_map_flags Flags, void *Pointer, size_t Size,
                       cl_uint WaitCount, const cl_event *WaitList,
                       cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  sharedRange(Call, Pointer, Size);
  Call.require(Size != 0 && areValidMapFlags(Flags));
  return Call.submit({.Type = CL_COMMAND_SVM_MAP, .Blocking = bool(Blocking)});
}

cl_int clEnqueueSVMUnmap(cl_command_queue Target, void *Pointer,
                         cl_uint WaitCount, const cl_event *WaitList,
                         cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  Call.require(Pointer);
  return Call.submit({CL_COMMAND_SVM_UNMAP});
}

cl_int clEnqueueSVMMigrateMem(cl_command_queue Target, cl_uint Count,
                              const void **Pointers, const size_t *Sizes,
                              cl_mem_migration_flags Flags, cl_uint WaitCount,
                              const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  if (Call.require(Count != 0 && Pointers && areValidMigrationFlags(Flags)))
    for (cl_uint I = 0; I < Count; ++I)
      sharedRange(Call, Pointers[I], Sizes ? Sizes[I] : 0);
  return Call.submit({CL_COMMAND_SVM_MIGRATE_MEM});
}
