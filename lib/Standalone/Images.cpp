#include "Standalone/Images.h"

#include "Launch/ImageFormat.h"
#include "Program/Device.h"

namespace oclc::standalone {

/// \p Given, or \p Dense for 0. Gives 0 if that is no pitch.
static uint64_t choosePitch(uint64_t Given, uint64_t Dense, uint64_t Texel) {
  uint64_t Pitch = Given ? Given : Dense;
  bool IsValid = Pitch >= Dense && Pitch % Texel == 0 &&
                 Pitch <= device::MaxAllocationSize;
  return IsValid ? Pitch : 0;
}

bool describeImage(const oclc_image *Given, AccessQualifier Access,
                   ImageDescriptor &Out) {
  if (!Given || !Given->pixels)
    return false;
  cl_image_format Format = {Given->channel_order, Given->channel_type};
  if (!runtime::isSupported(Format, CL_MEM_OBJECT_IMAGE2D,
                            Access == AccessQualifier::ReadOnly
                                ? CL_MEM_READ_ONLY
                                : CL_MEM_READ_WRITE))
    return false;
  uint64_t Texel = runtime::texelSize(Format), Width = Given->width,
           Height = std::max<size_t>(Given->height, 1),
           Depth = std::max<size_t>(Given->depth, 1);
  if (Width == 0 ||
      std::max({Width, Height, Depth}) > device::MaxImageBufferSize)
    return false;
  uint64_t Row = choosePitch(Given->row_pitch, Width * Texel, Texel);
  uint64_t Slice = choosePitch(Given->slice_pitch, Row * Height, Texel);
  Out = {uintptr_t(Given->pixels),
         Row,
         Slice,
         int(Width),
         int(Height),
         int(Depth),
         int(Given->channel_order),
         int(Given->channel_type),
         int(Texel)};
  return Row && Slice && Slice * Depth <= device::MaxAllocationSize;
}

bool isValidSampler(oclc_sampler Bits) {
  constexpr oclc_sampler Addressing = 0xe;
  return (Bits & Addressing) <= OCLC_ADDRESS_MIRRORED_REPEAT &&
         (Bits & ~(Addressing | OCLC_NORMALIZED_COORDS_TRUE)) <=
             OCLC_FILTER_LINEAR;
}

} // namespace oclc::standalone
