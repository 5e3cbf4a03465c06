// Entry points that enqueue commands on buffers, or on any memory object.

#include "Runtime/API/Enqueue.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace oclc::runtime;

namespace {

/// One side of a rectangular transfer, as the API gives it.
struct Rectangle {
  const size_t *Origin;
  size_t RowPitch;
  size_t SlicePitch;
};

} // namespace

static Extent rectangleExtent(Enqueue &Call, const size_t *Region) {
  if (!Call.require(Region && Region[0] && Region[1] && Region[2]))
    return {0};
  return {Region[0], Region[1], Region[2]};
}

/// Moves \p Whole, which has \p Limit bytes, to a rectangle within it.
static Operand place(Enqueue &Call, Operand Whole, size_t Limit, Rectangle Part,
                     Extent Size) {
  if (!Call.require(Part.Origin))
    return {};
  size_t RowPitch = Part.RowPitch ? Part.RowPitch : Size.RowBytes;
  size_t Plane = SaturatingMultiply(RowPitch, Size.Rows);
  size_t SlicePitch = Part.SlicePitch ? Part.SlicePitch : Plane;
  auto Offset = [&](size_t X, size_t Y, size_t Z) {
    return SaturatingMultiplyAdd(Z, SlicePitch,
                                 SaturatingMultiplyAdd(Y, RowPitch, X));
  };
  size_t Start = Offset(Part.Origin[0], Part.Origin[1], Part.Origin[2]);
  size_t Span = Offset(Size.RowBytes, Size.Rows - 1, Size.Slices - 1);
  if (!Call.require(RowPitch >= Size.RowBytes && SlicePitch >= Plane &&
                    SlicePitch % RowPitch == 0 &&
                    fitsWithin(Start, Span, Limit)))
    return {};
  Whole.Box = {Whole.Box.Start + Start, RowPitch, SlicePitch};
  return Whole;
}

static Operand bufferRectangle(Enqueue &Call, cl_mem Handle, Rectangle Part,
                               Extent Size, HostAccess Access) {
  Operand Whole = Call.bufferRange(Handle, 0, 0, Access);
  size_t Limit = Whole.Holder ? Whole.Holder->Size : 0;
  return place(Call, std::move(Whole), Limit, Part, Size);
}

static Operand hostRectangle(Enqueue &Call, const void *Pointer, Rectangle Part,
                             Extent Size) {
  return place(Call, Call.hostRange(Pointer), PTRDIFF_MAX, Part, Size);
}

cl_int clEnqueueReadBuffer(cl_command_queue Target, cl_mem Buffer,
                           cl_bool Blocking, size_t Offset, size_t Size,
                           void *Pointer, cl_uint WaitCount,
                           const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  Operand From = Call.bufferRange(Buffer, Offset, Size, HostReads);
  return Call.copy(CL_COMMAND_READ_BUFFER, Call.hostRange(Pointer),
                   std::move(From), {Size}, Blocking);
}

cl_int clEnqueueWriteBuffer(cl_command_queue Target, cl_mem Buffer,
                            cl_bool Blocking, size_t Offset, size_t Size,
                            const void *Pointer, cl_uint WaitCount,
                            const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  Operand To = Call.bufferRange(Buffer, Offset, Size, HostWrites);
  return Call.copy(CL_COMMAND_WRITE_BUFFER, std::move(To),
                   Call.hostRange(Pointer), {Size}, Blocking);
}

cl_int clEnqueueCopyBuffer(cl_command_queue Target, cl_mem Source,
                           cl_mem Destination, size_t SourceOffset,
                           size_t DestinationOffset, size_t Size,
                           cl_uint WaitCount, const cl_event *WaitList,
                           cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  Operand From = Call.bufferRange(Source, SourceOffset, Size, NoHostAccess);
  Operand To =
      Call.bufferRange(Destination, DestinationOffset, Size, NoHostAccess);
  return Call.copy(CL_COMMAND_COPY_BUFFER, std::move(To), std::move(From),
                   {Size});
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
  return Call.copy(CL_COMMAND_READ_BUFFER_RECT, To, From, Size, Blocking);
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
  return Call.copy(CL_COMMAND_WRITE_BUFFER_RECT, To, From, Size, Blocking);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue Target, cl_mem Source,
                               cl_mem Destination, const size_t *FromOrigin,
                               const size_t *ToOrigin, const size_t *Region,
                               size_t FromRowPitch, size_t FromSlicePitch,
                               size_t ToRowPitch, size_t ToSlicePitch,
                               cl_uint WaitCount, const cl_event *WaitList,
                               cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  Extent Size = rectangleExtent(Call, Region);
  Operand From =
      bufferRectangle(Call, Source, {FromOrigin, FromRowPitch, FromSlicePitch},
                      Size, NoHostAccess);
  Operand To =
      bufferRectangle(Call, Destination, {ToOrigin, ToRowPitch, ToSlicePitch},
                      Size, NoHostAccess);
  Call.require(Source != Destination || From.Box.RowPitch == To.Box.RowPitch ||
               From.Box.SlicePitch == To.Box.SlicePitch);
  return Call.copy(CL_COMMAND_COPY_BUFFER_RECT, To, From, Size);
}

cl_int clEnqueueFillBuffer(cl_command_queue Target, cl_mem Buffer,
                           const void *Pattern, size_t PatternSize,
                           size_t Offset, size_t Size, cl_uint WaitCount,
                           const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  return Call.fillRange(CL_COMMAND_FILL_BUFFER,
                        Call.bufferRange(Buffer, Offset, Size, NoHostAccess),
                        Offset, Size, Pattern, PatternSize);
}

void *clEnqueueMapBuffer(cl_command_queue Target, cl_mem Buffer,
                         cl_bool Blocking, cl_map_flags Flags, size_t Offset,
                         size_t Size, cl_uint WaitCount,
                         const cl_event *WaitList, cl_event *EventOut,
                         cl_int *ErrorOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  Operand Mapped = Call.bufferRange(Buffer, Offset, Size, Flags);
  Call.require(Size != 0);
  return Call.map(CL_COMMAND_MAP_BUFFER, Mapped, Flags, Blocking, ErrorOut);
}

cl_int clEnqueueUnmapMemObject(cl_command_queue Target, cl_mem Handle,
                               void *Pointer, cl_uint WaitCount,
                               const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  Ref<Memory> Mapped = Call.object<Memory>(Handle);
  Call.require(Mapped && Mapped->removeMapping(Pointer));
  // The host may use the pointer until the command has run.
  return Call.submit(
      {CL_COMMAND_UNMAP_MEM_OBJECT, [Mapped] { return CL_COMPLETE; }});
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue Target, cl_uint Count,
                                  const cl_mem *Objects,
                                  cl_mem_migration_flags Flags,
                                  cl_uint WaitCount, const cl_event *WaitList,
                                  cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  if (Call.require(Count != 0 && Objects && areValidMigrationFlags(Flags)))
    for (cl_mem Handle : ArrayRef(Objects, Count))
      Call.object<Memory>(Handle);
  return Call.submit({CL_COMMAND_MIGRATE_MEM_OBJECTS});
}
