#include "Runtime/Commands/Buffers.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace oclc::runtime {

Extent rectangleExtent(Checks &Call, const size_t *Region) {
  if (!Call.given(Region, "the region") ||
      !Call.require(Region[0] && Region[1] && Region[2], CL_INVALID_VALUE,
                    "the region {} x {} x {} is empty", Region[0], Region[1],
                    Region[2]))
    return {0};
  return {Region[0], Region[1], Region[2]};
}

/// Moves \p Whole, which has \p Limit bytes, to a rectangle within it.
static Operand place(Checks &Call, Operand Whole, size_t Limit, Rectangle Part,
                     Extent Size) {
  if (!Call.given(Part.Origin, "an origin"))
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
  Call.require(RowPitch >= Size.RowBytes, CL_INVALID_VALUE,
               "the row pitch {} is less than the region's width {}", RowPitch,
               Size.RowBytes);
  Call.require(SlicePitch >= Plane && SlicePitch % RowPitch == 0,
               CL_INVALID_VALUE,
               "the slice pitch {} is not {} or more whole rows of {} bytes",
               SlicePitch, Size.Rows, RowPitch);
  if (!Call.require(
          fitsWithin(Start, Span, Limit), CL_INVALID_VALUE,
          "the rectangle spans {} bytes from offset {}, but there are only {}",
          Span, Start, Limit))
    return {};
  Whole.Box = {Whole.Box.Start + Start, RowPitch, SlicePitch};
  return Whole;
}

Operand bufferRectangle(Checks &Call, cl_mem Handle, Rectangle Part,
                        Extent Size, Access Use) {
  Operand Whole = bufferRange(Call, Handle, 0, 0, Use);
  size_t Limit = Whole.Holder ? Whole.Holder->Size : 0;
  return place(Call, std::move(Whole), Limit, Part, Size);
}

Operand hostRectangle(Checks &Call, const void *Pointer, Rectangle Part,
                      Extent Size) {
  return place(Call, hostRange(Call, Pointer), PTRDIFF_MAX, Part, Size);
}

Command copyBuffer(Checks &Call, cl_mem Source, cl_mem Destination,
                   size_t SourceOffset, size_t DestinationOffset, size_t Size) {
  Operand From = bufferRange(Call, Source, SourceOffset, Size, DeviceReads);
  Operand To =
      bufferRange(Call, Destination, DestinationOffset, Size, DeviceWrites);
  return copyCommand(Call, CL_COMMAND_COPY_BUFFER, std::move(To),
                     std::move(From), {Size});
}

Command copyBufferRectangle(Checks &Call, cl_mem Source, cl_mem Destination,
                            Rectangle FromPart, Rectangle ToPart,
                            const size_t *Region) {
  Extent Size = rectangleExtent(Call, Region);
  Operand From = bufferRectangle(Call, Source, FromPart, Size, DeviceReads);
  Operand To = bufferRectangle(Call, Destination, ToPart, Size, DeviceWrites);
  Call.require(Source != Destination || From.Box.RowPitch == To.Box.RowPitch ||
                   From.Box.SlicePitch == To.Box.SlicePitch,
               CL_INVALID_VALUE,
               "a copy within one buffer has both two row pitches, {} and {}, "
               "and two slice pitches",
               From.Box.RowPitch, To.Box.RowPitch);
  return copyCommand(Call, CL_COMMAND_COPY_BUFFER_RECT, To, From, Size);
}

Command fillBuffer(Checks &Call, cl_mem Buffer, const void *Pattern,
                   size_t PatternSize, size_t Offset, size_t Size) {
  return fillRange(Call, CL_COMMAND_FILL_BUFFER,
                   bufferRange(Call, Buffer, Offset, Size, DeviceWrites),
                   Offset, Size, Pattern, PatternSize);
}

} // namespace oclc::runtime
