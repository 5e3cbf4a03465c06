// The caller's images and samplers.

#ifndef OCLC_STANDALONE_IMAGES_H
#define OCLC_STANDALONE_IMAGES_H

#include "Program/ImageABI.h"
#include "Program/KernelInfo.h"
#include "Standalone/oclc.h"

namespace oclc::standalone {

/// Returns false if a kernel cannot have this \p Access to \p Given.
bool describeImage(const oclc_image *Given, AccessQualifier Access,
                   ImageDescriptor &Out);

bool isValidSampler(oclc_sampler Bits);

} // namespace oclc::standalone

#endif
