// Entry points that enqueue commands on buffers, or on any memory object.

#include "Runtime/API/Enqueue.h"
#include "Runtime/Commands/Buffers.h"

using namespace llvm;
using namespace oclc::runtime;

cl_int clEnqueueReadBuffer(cl_command_queue Target, cl_mem Buffer,
                           cl_bool Blocking, size_t Offset, size_t Size,
                           void *Pointer, cl_uint WaitCount,
                           const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  Operand From = bufferRange(Call, Buffer, Offset, Size, HostReads);
  return Call.submit(copyCommand(Call, CL_COMMAND_READ_BUFFER,
                                 hostRange(Call, Pointer), std::move(From),
                                 {Size}),
                     Blocking);
}

cl_int clEnqueueWriteBuffer(cl_command_queue Target, cl_mem Buffer,
                            cl_bool Blocking, size_t Offset, size_t Size,
                            const void *Pointer, cl_uint WaitCount,
                            const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  Operand To = bufferRange(Call, Buffer, Offset, Size, HostWrites);
  return Call.submit(copyCommand(Call, CL_COMMAND_WRITE_BUFFER, std::move(To),
                                 hostRange(Call, Pointer), {Size}),
                     Blocking);
}

cl_int clEnqueueCopyBuffer(cl_command_queue Target, cl_mem Source,
                           cl_mem Destination, size_t SourceOffset,
                           size_t DestinationOffset, size_t Size,
                           cl_uint WaitCount, const cl_event *WaitList,
                           cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  return Call.submit(copyBuffer(Call, Source, Destination, SourceOffset,
                                DestinationOffset, Size));
}

cl_int clEnqueueReadBufferRect(cl_command_queue Target, cl_mem Buffer,
                               cl_bool Blocking, const size_t *BufferOrigin,
                               const size_t *HostOrigin, const size_t *Region,
                               size_t BufferRowPitch, size_t BufferSlicePitch,
                               size_t HostRowPitch, size_t HostSlicePitch,
                               void *Pointer, cl_uint WaitCount,
                               const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  Extent Size = rectangleExtent(Call, Region);
  Operand From = bufferRectangle(
      Call, Buffer, {BufferOrigin, BufferRowPitch, BufferSlicePitch}, Size,
      HostReads);
  Operand To = hostRectangle(Call, Pointer,
                             {HostOrigin, HostRowPitch, HostSlicePitch}, Size);
  return Call.submit(
      copyCommand(Call, CL_COMMAND_READ_BUFFER_RECT, To, From, Size), Blocking);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue Target, cl_mem Buffer,
                                cl_bool Blocking, const size_t *BufferOrigin,
                                const size_t *HostOrigin, const size_t *Region,
                                size_t BufferRowPitch, size_t BufferSlicePitch,
                                size_t HostRowPitch, size_t HostSlicePitch,
                                const void *Pointer, cl_uint WaitCount,
                                const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  Extent Size = rectangleExtent(Call, Region);
  Operand To = bufferRectangle(Call, Buffer,
                               {BufferOrigin, BufferRowPitch, BufferSlicePitch},
                               Size, HostWrites);
  Operand From = hostRectangle(
      Call, Pointer, {HostOrigin, HostRowPitch, HostSlicePitch}, Size);
  return Call.submit(
      copyCommand(Call, CL_COMMAND_WRITE_BUFFER_RECT, To, From, Size),
      Blocking);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue Target, cl_mem Source,
                               cl_mem Destination, const size_t *FromOrigin,
                               const size_t *ToOrigin, const size_t *Region,
                               size_t FromRowPitch, size_t FromSlicePitch,
                               size_t ToRowPitch, size_t ToSlicePitch,
                               cl_uint WaitCount, const cl_event *WaitList,
                               cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  return Call.submit(copyBufferRectangle(
      Call, Source, Destination, {FromOrigin, FromRowPitch, FromSlicePitch},
      {ToOrigin, ToRowPitch, ToSlicePitch}, Region));
}

cl_int clEnqueueFillBuffer(cl_command_queue Target, cl_mem Buffer,
                           const void *Pattern, size_t PatternSize,
                           size_t Offset, size_t Size, cl_uint WaitCount,
                           const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  return Call.submit(
      fillBuffer(Call, Buffer, Pattern, PatternSize, Offset, Size));
}

void *clEnqueueMapBuffer(cl_command_queue Target, cl_mem Buffer,
                         cl_bool Blocking, cl_map_flags Flags, size_t Offset,
                         size_t Size, cl_uint WaitCount,
                         const cl_event *WaitList, cl_event *EventOut,
                         cl_int *ErrorOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  Operand Mapped =
      bufferRange(Call, Buffer, Offset, Size, mapAccess(Call, Flags));
  Call.require(Size != 0, CL_INVALID_VALUE, "the size to map is 0");
  Action Note;
  if (Mapped.Holder && Mapped.Holder->Checked)
    Note = [Mapped, Size, Flags] {
      Mapped.Holder->Checked->map(Mapped.Box.Start, Size, Flags != CL_MAP_READ);
      return Status();
    };
  return Call.map(CL_COMMAND_MAP_BUFFER, Mapped, Blocking, ErrorOut,
                  std::move(Note));
}

cl_int clEnqueueUnmapMemObject(cl_command_queue Target, cl_mem Handle,
                               void *Pointer, cl_uint WaitCount,
                               const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  Ref<Memory> Mapped = Call.object<Memory>(Handle);
  Call.require(Mapped && Mapped->removeMapping(Pointer), CL_INVALID_VALUE,
               "the memory object is not mapped at {}", Pointer);
  // The host may use the pointer until the command has run.
  auto Work = [Mapped, Pointer] {
    if (Mapped->Checked)
      Mapped->Checked->unmap(static_cast<char *>(Pointer));
    return Status();
  };
  return Call.submit({CL_COMMAND_UNMAP_MEM_OBJECT, std::move(Work)});
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue Target, cl_uint Count,
                                  const cl_mem *Objects,
                                  cl_mem_migration_flags Flags,
                                  cl_uint WaitCount, const cl_event *WaitList,
                                  cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  checkMigrationFlags(Call, Flags);
  if (Call.check(checkFilledList(Objects, Count, "memory objects")))
    for (cl_mem Handle : ArrayRef(Objects, Count))
      Call.object<Memory>(Handle);
  return Call.submit({CL_COMMAND_MIGRATE_MEM_OBJECTS});
}
