// Image formats: which are valid, which we support, and their texels.

#ifndef OCLC_LAUNCH_IMAGEFORMAT_H
#define OCLC_LAUNCH_IMAGEFORMAT_H

#include <CL/cl.h>

#include <string>
#include <vector>

namespace oclc::runtime {

/// For the reason of a failure.
std::string describeFormat(cl_image_format Format);

/// In bytes, or 0 if the specification does not allow the format.
size_t texelSize(cl_image_format Format);

/// Kernels can read every supported format, and write all but sRGB.
bool isSupported(cl_image_format Format, cl_mem_object_type ImageType,
                 cl_mem_flags Flags);
std::vector<cl_image_format> supportedFormats(cl_mem_object_type ImageType,
                                              cl_mem_flags Flags);

/// Whether an image of one format may be viewed in the other.
bool areCompatible(cl_image_format A, cl_image_format B);

/// The texel that write_image would store for \p Colour: four floats, ints or
/// uints, or a single float for a depth image.
std::string packTexel(cl_image_format Format, const void *Colour);

} // namespace oclc::runtime

#endif
