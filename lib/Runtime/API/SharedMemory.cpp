// Entry points for shared virtual memory. Kernels run in the host's address
// space, so any pointer is fine-grained and mapping has nothing to do.

#include "Runtime/API/Enqueue.h"
#include "Runtime/API/MemoryFlags.h"

using namespace oclc::runtime;

static Status checkSharedFlags(cl_svm_mem_flags Flags) {
  cl_svm_mem_flags Grain = Flags & ~KernelAccessFlags;
  if (Grain != 0 && (Grain & ~cl_svm_mem_flags(CL_MEM_SVM_ATOMICS)) !=
                        CL_MEM_SVM_FINE_GRAIN_BUFFER)
    return refuse(
        CL_INVALID_VALUE,
        "the flags {} are unknown, or ask for atomics without a fine grain",
        Hex{Grain});
  return checkFlags(Flags & KernelAccessFlags);
}

void *clSVMAlloc(cl_context Handle, cl_svm_mem_flags Flags, size_t Size,
                 cl_uint Alignment) {
  SharedBlock Block{.Size = Size, .SharingFlags = Flags};
  callOn<Context>(Handle, [&](Context &Owner) {
    if (Status Error = checkSharedFlags(Flags))
      return Error;
    if (Status Error = checkAllocationSize(Size))
      return Error;
    return Owner.Shared.allocate(Block, Alignment);
  });
  return Block.Start;
}

void clSVMFree(cl_context Handle, void *Pointer) {
  callOn<Context>(Handle,
                  [&](Context &Owner) { return Owner.Shared.free(Pointer); });
}

cl_int clEnqueueSVMFree(cl_command_queue Target, cl_uint Count, void **Pointers,
                        void (*Free)(cl_command_queue, cl_uint, void **,
                                     void *),
                        void *UserData, cl_uint WaitCount,
                        const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  if (!Call.check(checkList(Pointers, Count, "pointers")))
    return Call.finish();
  auto Work = [=, Owner = &Call.context(),
               List = std::vector(Pointers, Pointers + Count)]() mutable {
    if (Free)
      Free(Target, Count, List.data(), UserData);
    else
      for (void *Pointer : List)
        conclude("clEnqueueSVMFree", Owner, Owner->Shared.free(Pointer));
    return Status();
  };
  return Call.submit({CL_COMMAND_SVM_FREE, std::move(Work), /*Brief=*/!Free});
}

cl_int clEnqueueSVMMemcpy(cl_command_queue Target, cl_bool Blocking,
                          void *Destination, const void *Source, size_t Size,
                          cl_uint WaitCount, const cl_event *WaitList,
                          cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  return Call.submit(
      copyShared(Call, CL_COMMAND_SVM_MEMCPY, Destination, Source, Size),
      Blocking);
}

cl_int clEnqueueSVMMemFill(cl_command_queue Target, void *Pointer,
                           const void *Pattern, size_t PatternSize, size_t Size,
                           cl_uint WaitCount, const cl_event *WaitList,
                           cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  return Call.submit(fillShared(Call, CL_COMMAND_SVM_MEMFILL, Pointer, Pattern,
                                PatternSize, Size));
}

/// The block whose maps oclc-check must know of, or null.
static std::shared_ptr<oclc::check::Block> watchedBlock(Enqueue &Call,
                                                        void *Pointer) {
  if (Call.failed() || !oclc::check::Session::get())
    return nullptr;
  SharedBlock Block = Call.context().Shared.blockAt(Pointer);
  return Block.isFineGrained() ? nullptr : Block.Checked;
}

cl_int clEnqueueSVMMap(cl_command_queue Target, cl_bool Blocking,
                       cl_map_flags Flags, void *Pointer, size_t Size,
                       cl_uint WaitCount, const cl_event *WaitList,
                       cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  sharedRange(Call, Pointer, Size);
  Call.require(Size != 0, CL_INVALID_VALUE, "the size to map is 0");
  mapAccess(Call, Flags);
  Action Note;
  if (auto Watched = watchedBlock(Call, Pointer))
    Note = [=] {
      Watched->map(static_cast<char *>(Pointer), Size, Flags != CL_MAP_READ);
      return Status();
    };
  return Call.submit({CL_COMMAND_SVM_MAP, std::move(Note)}, Blocking);
}

cl_int clEnqueueSVMUnmap(cl_command_queue Target, void *Pointer,
                         cl_uint WaitCount, const cl_event *WaitList,
                         cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  Call.given(Pointer, "the pointer");
  Action Note;
  if (auto Watched = watchedBlock(Call, Pointer))
    Note = [=] {
      Watched->unmap(static_cast<char *>(Pointer));
      return Status();
    };
  return Call.submit({CL_COMMAND_SVM_UNMAP, std::move(Note)});
}

cl_int clEnqueueSVMMigrateMem(cl_command_queue Target, cl_uint Count,
                              const void **Pointers, const size_t *Sizes,
                              cl_mem_migration_flags Flags, cl_uint WaitCount,
                              const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  checkMigrationFlags(Call, Flags);
  if (Call.check(checkFilledList(Pointers, Count, "pointers")))
    for (cl_uint I = 0; I < Count; ++I)
      sharedRange(Call, Pointers[I], Sizes ? Sizes[I] : 0);
  return Call.submit({CL_COMMAND_SVM_MIGRATE_MEM});
}
