// Entry points that enqueue commands on images.

#include "Runtime/API/Enqueue.h"
#include "Runtime/API/ImageShape.h"
#include "Runtime/Core/ImageFormat.h"
#include "llvm/Support/MathExtras.h"

using namespace oclc::runtime;

namespace {

/// A checked part of an image.
struct ImagePart : Operand {
  Extent Size = {0};
};

} // namespace

static ImagePart imagePart(Enqueue &Call, cl_mem Handle, const size_t *Origin,
                           const size_t *Region, cl_map_flags Access) {
  Memory *Holder = Call.image(Handle, Access);
  if (!Call.require(Origin && Region))
    return {};
  const ImageDescriptor &Image = Holder->Image;
  // The API has the layer of a 1D array in second place. Its rows and layers
  // are interchangeable, as each layer is one row.
  bool LayersAreRows = Holder->Type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
  int Limits[] = {Image.Width, LayersAreRows ? Image.Depth : Image.Height,
                  LayersAreRows ? 1 : Image.Depth};
  for (int Axis = 0; Axis < 3; ++Axis)
    if (!Call.require(Region[Axis] != 0 &&
                      fitsWithin(Origin[Axis], Region[Axis], Limits[Axis])))
      return {};
  Placement Box{Holder->data() + Origin[0] * Image.TexelSize,
                LayersAreRows ? Image.SlicePitch : Image.RowPitch,
                Image.SlicePitch};
  Box.Start = Box.row(Origin[1], Origin[2]);
  return {{Holder, Box}, {Region[0] * Image.TexelSize, Region[1], Region[2]}};
}

/// The host's side of a transfer of \p Part.
static Operand hostPart(Enqueue &Call, const ImagePart &Part,
                        const void *Pointer, size_t RowPitch,
                        size_t SlicePitch) {
  Operand Host = Call.hostRange(Pointer);
  if (Call.error())
    return {};
  RowPitch = RowPitch ? RowPitch : Part.Size.RowBytes;
  Call.require(RowPitch >= Part.Size.RowBytes);
  if (Part.Holder->Type == CL_MEM_OBJECT_IMAGE1D_ARRAY) {
    Call.require(SlicePitch == 0 || SlicePitch >= RowPitch);
    Host.Box.RowPitch = SlicePitch ? SlicePitch : RowPitch;
    return Host;
  }
  size_t Plane = llvm::SaturatingMultiply(RowPitch, Part.Size.Rows);
  // Programs pass anything as the slice pitch of a single slice.
  Call.require(SlicePitch == 0 || SlicePitch >= Plane || Part.Size.Slices == 1);
  Host.Box.RowPitch = RowPitch;
  Host.Box.SlicePitch = SlicePitch ? SlicePitch : Plane;
  return Host;
}

/// The part of a buffer that holds the texels of \p Part without gaps.
static Operand bufferPart(Enqueue &Call, const ImagePart &Part, cl_mem Handle,
                          size_t Offset) {
  Operand Range =
      Call.bufferRange(Handle, Offset, Part.Size.bytes(), NoHostAccess);
  if (Call.error() ||
      !Call.require(Part.Holder->Type != CL_MEM_OBJECT_IMAGE1D_BUFFER ||
                        Part.Holder->parent() != Range.Holder.get(),
                    Memory::Invalid))
    return {};
  Range.Box = Placement::dense(Range.Box.Start, Part.Size);
  return Range;
}

cl_int clEnqueueReadImage(cl_command_queue Target, cl_mem Image,
                          cl_bool Blocking, const size_t *Origin,
                          const size_t *Region, size_t RowPitch,
                          size_t SlicePitch, void *Pointer, cl_uint WaitCount,
                          const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  ImagePart From = imagePart(Call, Image, Origin, Region, HostReads);
  Operand To = hostPart(Call, From, Pointer, RowPitch, SlicePitch);
  return Call.copy(CL_COMMAND_READ_IMAGE, To, From, From.Size, Blocking);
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
  return Call.copy(CL_COMMAND_WRITE_IMAGE, To, From, To.Size, Blocking);
}

cl_int clEnqueueCopyImage(cl_command_queue Target, cl_mem Source,
                          cl_mem Destination, const size_t *FromOrigin,
                          const size_t *ToOrigin, const size_t *Region,
                          cl_uint WaitCount, const cl_event *WaitList,
                          cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  ImagePart From = imagePart(Call, Source, FromOrigin, Region, NoHostAccess);
  ImagePart To = imagePart(Call, Destination, ToOrigin, Region, NoHostAccess);
  if (Call.error())
    return Call.error();
  const ImageDescriptor &A = From.Holder->Image, &B = To.Holder->Image;
  if (A.ChannelOrder != B.ChannelOrder || A.ChannelType != B.ChannelType)
    return CL_IMAGE_FORMAT_MISMATCH;
  return Call.copy(CL_COMMAND_COPY_IMAGE, To, From, From.Size);
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue Target, cl_mem Image,
                                  cl_mem Buffer, const size_t *Origin,
                                  const size_t *Region, size_t Offset,
                                  cl_uint WaitCount, const cl_event *WaitList,
                                  cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  ImagePart From = imagePart(Call, Image, Origin, Region, NoHostAccess);
  Operand To = bufferPart(Call, From, Buffer, Offset);
  return Call.copy(CL_COMMAND_COPY_IMAGE_TO_BUFFER, To, From, From.Size);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue Target, cl_mem Buffer,
                                  cl_mem Image, size_t Offset,
                                  const size_t *Origin, const size_t *Region,
                                  cl_uint WaitCount, const cl_event *WaitList,
                                  cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  ImagePart To = imagePart(Call, Image, Origin, Region, NoHostAccess);
  Operand From = bufferPart(Call, To, Buffer, Offset);
  return Call.copy(CL_COMMAND_COPY_BUFFER_TO_IMAGE, To, From, To.Size);
}

cl_int clEnqueueFillImage(cl_command_queue Target, cl_mem Image,
                          const void *Colour, const size_t *Origin,
                          const size_t *Region, cl_uint WaitCount,
                          const cl_event *WaitList, cl_event *EventOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  ImagePart To = imagePart(Call, Image, Origin, Region, NoHostAccess);
  if (!Call.require(Colour))
    return Call.error();
  return Call.fill(CL_COMMAND_FILL_IMAGE, To, To.Size,
                   packTexel(To.Holder->format(), Colour));
}

void *clEnqueueMapImage(cl_command_queue Target, cl_mem Image, cl_bool Blocking,
                        cl_map_flags Flags, const size_t *Origin,
                        const size_t *Region, size_t *RowPitchOut,
                        size_t *SlicePitchOut, cl_uint WaitCount,
                        const cl_event *WaitList, cl_event *EventOut,
                        cl_int *ErrorOut) {
  Enqueue Call(Target, WaitCount, WaitList, EventOut);
  ImagePart Mapped = imagePart(Call, Image, Origin, Region, Flags);
  bool HasSlices = Mapped.Holder && shapeOf(Mapped.Holder->Type)->hasSlices();
  if (Call.require(RowPitchOut && (SlicePitchOut || !HasSlices))) {
    *RowPitchOut = Mapped.Holder->Image.RowPitch;
    setIfWanted(SlicePitchOut, HasSlices ? Mapped.Holder->Image.SlicePitch : 0);
  }
  return Call.map(CL_COMMAND_MAP_IMAGE, Mapped, Flags, Blocking, ErrorOut);
}
