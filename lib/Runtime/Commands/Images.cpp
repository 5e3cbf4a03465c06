#include "Runtime/Commands/Images.h"

#include "Launch/ImageFormat.h"
#include "llvm/Support/MathExtras.h"

namespace oclc::runtime {

ImagePart imagePart(Checks &Call, cl_mem Handle, const size_t *Origin,
                    const size_t *Region, Access Use) {
  Memory *Holder = image(Call, Handle, Use);
  if (!Call.given(Origin, "an origin") || !Call.given(Region, "the region"))
    return {};
  const ImageDescriptor &Image = Holder->Image;
  // The API has the layer of a 1D array in second place. Its rows and layers
  // are interchangeable, as each layer is one row.
  bool LayersAreRows = Holder->Type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
  int Limits[] = {Image.Width, LayersAreRows ? Image.Depth : Image.Height,
                  LayersAreRows ? 1 : Image.Depth};
  for (int Axis = 0; Axis < 3; ++Axis)
    if (!Call.require(Region[Axis] != 0 &&
                          fitsWithin(Origin[Axis], Region[Axis], Limits[Axis]),
                      CL_INVALID_VALUE,
                      "in dimension {}, a region of {} from {} is empty or "
                      "does not fit the image's {}",
                      Axis, Region[Axis], Origin[Axis], Limits[Axis]))
      return {};
  Placement Box{Holder->data() + Origin[0] * Image.TexelSize,
                LayersAreRows ? Image.SlicePitch : Image.RowPitch,
                Image.SlicePitch};
  Box.Start = Box.row(Origin[1], Origin[2]);
  return {{Holder, Box}, {Region[0] * Image.TexelSize, Region[1], Region[2]}};
}

Operand hostPart(Checks &Call, const ImagePart &Part, const void *Pointer,
                 size_t RowPitch, size_t SlicePitch) {
  Operand Host = hostRange(Call, Pointer);
  if (Call.failed())
    return {};
  RowPitch = RowPitch ? RowPitch : Part.Size.RowBytes;
  Call.require(RowPitch >= Part.Size.RowBytes, CL_INVALID_VALUE,
               "the row pitch {} is less than the {} bytes of a row", RowPitch,
               Part.Size.RowBytes);
  bool LayersAreRows = Part.Holder->Type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
  size_t Plane =
      llvm::SaturatingMultiply(RowPitch, LayersAreRows ? 1 : Part.Size.Rows);
  SlicePitch = SlicePitch ? SlicePitch : Plane;
  // Programs pass anything as the slice pitch of a single slice.
  Call.require(SlicePitch >= Plane || (!LayersAreRows && Part.Size.Slices == 1),
               CL_INVALID_VALUE,
               "the slice pitch {} is less than the {} bytes of a slice",
               SlicePitch, Plane);
  Host.Box.RowPitch = LayersAreRows ? SlicePitch : RowPitch;
  Host.Box.SlicePitch = SlicePitch;
  return Host;
}

/// The part of a buffer that holds the texels of \p Part without gaps.
static Operand bufferPart(Checks &Call, const ImagePart &Part, cl_mem Handle,
                          size_t Offset, Access Use) {
  Operand Range = bufferRange(Call, Handle, Offset, Part.Size.bytes(), Use);
  if (Call.failed() ||
      !Call.require(Part.Holder->Type != CL_MEM_OBJECT_IMAGE1D_BUFFER ||
                        Part.Holder->parent() != Range.Holder.get(),
                    Memory::Invalid,
                    "the image was made from this same buffer"))
    return {};
  Range.Box = Placement::dense(Range.Box.Start, Part.Size);
  return Range;
}

Command copyImage(Checks &Call, cl_mem Source, cl_mem Destination,
                  const size_t *FromOrigin, const size_t *ToOrigin,
                  const size_t *Region) {
  ImagePart From = imagePart(Call, Source, FromOrigin, Region, DeviceReads);
  ImagePart To = imagePart(Call, Destination, ToOrigin, Region, DeviceWrites);
  if (Call.failed())
    return {};
  const ImageDescriptor &A = From.Holder->Image, &B = To.Holder->Image;
  if (A.ChannelOrder != B.ChannelOrder || A.ChannelType != B.ChannelType)
    Call.check(refuse(CL_IMAGE_FORMAT_MISMATCH,
                      "the source has {}, and the destination {}",
                      describeFormat(From.Holder->format()),
                      describeFormat(To.Holder->format())));
  return copyCommand(Call, CL_COMMAND_COPY_IMAGE, To, From, From.Size);
}

Command copyImageToBuffer(Checks &Call, cl_mem Image, cl_mem Buffer,
                          const size_t *Origin, const size_t *Region,
                          size_t Offset) {
  ImagePart From = imagePart(Call, Image, Origin, Region, DeviceReads);
  Operand To = bufferPart(Call, From, Buffer, Offset, DeviceWrites);
  return copyCommand(Call, CL_COMMAND_COPY_IMAGE_TO_BUFFER, To, From,
                     From.Size);
}

Command copyBufferToImage(Checks &Call, cl_mem Buffer, cl_mem Image,
                          size_t Offset, const size_t *Origin,
                          const size_t *Region) {
  ImagePart To = imagePart(Call, Image, Origin, Region, DeviceWrites);
  Operand From = bufferPart(Call, To, Buffer, Offset, DeviceReads);
  return copyCommand(Call, CL_COMMAND_COPY_BUFFER_TO_IMAGE, To, From, To.Size);
}

Command fillImage(Checks &Call, cl_mem Image, const void *Colour,
                  const size_t *Origin, const size_t *Region) {
  ImagePart To = imagePart(Call, Image, Origin, Region, DeviceWrites);
  if (!Call.given(Colour, "the colour"))
    return {};
  return fillCommand(Call, CL_COMMAND_FILL_IMAGE, To, To.Size,
                     packTexel(To.Holder->format(), Colour));
}

} // namespace oclc::runtime
