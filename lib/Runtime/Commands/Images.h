// Commands on images, from the arguments that the API gives.

#ifndef OCLC_RUNTIME_COMMANDS_IMAGES_H
#define OCLC_RUNTIME_COMMANDS_IMAGES_H

#include "Runtime/Commands/Transfers.h"

namespace oclc::runtime {

/// A checked part of an image.
struct ImagePart : Operand {
  Extent Size = {0};
};

ImagePart imagePart(Checks &Call, cl_mem Handle, const size_t *Origin,
                    const size_t *Region, Access Use);
/// The host's side of a transfer of \p Part.
Operand hostPart(Checks &Call, const ImagePart &Part, const void *Pointer,
                 size_t RowPitch, size_t SlicePitch);

Command copyImage(Checks &Call, cl_mem Source, cl_mem Destination,
                  const size_t *FromOrigin, const size_t *ToOrigin,
                  const size_t *Region);
Command copyImageToBuffer(Checks &Call, cl_mem Image, cl_mem Buffer,
                          const size_t *Origin, const size_t *Region,
                          size_t Offset);
Command copyBufferToImage(Checks &Call, cl_mem Buffer, cl_mem Image,
                          size_t Offset, const size_t *Origin,
                          const size_t *Region);
Command fillImage(Checks &Call, cl_mem Image, const void *Colour,
                  const size_t *Origin, const size_t *Region);

} // namespace oclc::runtime

#endif
