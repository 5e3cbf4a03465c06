// Entry points that enqueue commands on images.

#include "Runtime/API/Enqueue.h"
#include "Runtime/API/ImageShape.h"
#include "Runtime/Commands/Images.h"

using namespace oclc::runtime;

cl_int clEnqueueReadImage(cl_command_queue Target, cl_mem Image,
                          cl_bool Blocking, const size_t *Origin,
                          const size_t *Region, size_t RowPitch,
                          size_t SlicePitch, void *Pointer, cl_uint WaitCount,
                          const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  ImagePart From = imagePart(Call, Image, Origin, Region, HostReads);
  Operand To = hostPart(Call, From, Pointer, RowPitch, SlicePitch);
  return Call.submit(
      copyCommand(Call, CL_COMMAND_READ_IMAGE, To, From, From.Size), Blocking);
}

cl_int clEnqueueWriteImage(cl_command_queue Target, cl_mem Image,
                           cl_bool Blocking, const size_t *Origin,
                           const size_t *Region, size_t RowPitch,
                           size_t SlicePitch, const void *Pointer,
                           cl_uint WaitCount, const cl_event *WaitList,
                           cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  ImagePart To = imagePart(Call, Image, Origin, Region, HostWrites);
  Operand From = hostPart(Call, To, Pointer, RowPitch, SlicePitch);
  return Call.submit(
      copyCommand(Call, CL_COMMAND_WRITE_IMAGE, To, From, To.Size), Blocking);
}

cl_int clEnqueueCopyImage(cl_command_queue Target, cl_mem Source,
                          cl_mem Destination, const size_t *FromOrigin,
                          const size_t *ToOrigin, const size_t *Region,
                          cl_uint WaitCount, const cl_event *WaitList,
                          cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  return Call.submit(
      copyImage(Call, Source, Destination, FromOrigin, ToOrigin, Region));
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue Target, cl_mem Image,
                                  cl_mem Buffer, const size_t *Origin,
                                  const size_t *Region, size_t Offset,
                                  cl_uint WaitCount, const cl_event *WaitList,
                                  cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  return Call.submit(
      copyImageToBuffer(Call, Image, Buffer, Origin, Region, Offset));
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue Target, cl_mem Buffer,
                                  cl_mem Image, size_t Offset,
                                  const size_t *Origin, const size_t *Region,
                                  cl_uint WaitCount, const cl_event *WaitList,
                                  cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  return Call.submit(
      copyBufferToImage(Call, Buffer, Image, Offset, Origin, Region));
}

cl_int clEnqueueFillImage(cl_command_queue Target, cl_mem Image,
                          const void *Colour, const size_t *Origin,
                          const size_t *Region, cl_uint WaitCount,
                          const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  return Call.submit(fillImage(Call, Image, Colour, Origin, Region));
}

void *clEnqueueMapImage(cl_command_queue Target, cl_mem Image, cl_bool Blocking,
                        cl_map_flags Flags, const size_t *Origin,
                        const size_t *Region, size_t *RowPitchOut,
                        size_t *SlicePitchOut, cl_uint WaitCount,
                        const cl_event *WaitList, cl_event *EventOut,
                        cl_int *ErrorOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  ImagePart Mapped =
      imagePart(Call, Image, Origin, Region, mapAccess(Call, Flags));
  bool HasSlices = Mapped.Holder && shapeOf(Mapped.Holder->Type)->hasSlices();
  if (Call.given(RowPitchOut, "the place for the row pitch") &&
      (!HasSlices ||
       Call.given(SlicePitchOut, "the place for the slice pitch"))) {
    *RowPitchOut = Mapped.Holder->Image.RowPitch;
    setIfWanted(SlicePitchOut, HasSlices ? Mapped.Holder->Image.SlicePitch : 0);
  }
  Action Note;
  if (!Call.failed() && Mapped.Holder->Checked)
    Note = [Mapped, Flags] {
      auto [Start, RowPitch, SlicePitch] = Mapped.Box;
      auto [RowBytes, Rows, Slices] = Mapped.Size;
      size_t SliceBytes = (Rows - 1) * RowPitch + RowBytes;
      Mapped.Holder->Checked->map(Start, (Slices - 1) * SlicePitch + SliceBytes,
                                  Flags != CL_MAP_READ, {RowBytes, RowPitch},
                                  {SliceBytes, SlicePitch});
      return Status();
    };
  return Call.map(CL_COMMAND_MAP_IMAGE, Mapped, Blocking, ErrorOut,
                  std::move(Note));
}
