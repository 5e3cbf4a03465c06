// How each type of image uses the three axes of an ImageDescriptor.

#ifndef OCLC_RUNTIME_API_IMAGESHAPE_H
#define OCLC_RUNTIME_API_IMAGESHAPE_H

#include "Program/Device.h"

#include <CL/cl.h>

namespace oclc::runtime {

struct ImageShape {
  cl_mem_object_type Type;
  /// The limit of the width, and of the height and depth if it has them.
  size_t MaxSize;
  bool HasHeight = false;
  bool HasDepth = false;
  bool HasLayers = false;

  bool hasSlices() const { return HasDepth || HasLayers; }
};

/// Null unless \p Type is a type of image.
inline const ImageShape *shapeOf(cl_mem_object_type Type) {
  static constexpr ImageShape Shapes[] = {
      {CL_MEM_OBJECT_IMAGE1D, device::MaxImage2DSize},
      {CL_MEM_OBJECT_IMAGE1D_BUFFER, device::MaxImageBufferSize},
      {CL_MEM_OBJECT_IMAGE1D_ARRAY, device::MaxImage2DSize, false, false, true},
      {CL_MEM_OBJECT_IMAGE2D, device::MaxImage2DSize, true},
      {CL_MEM_OBJECT_IMAGE2D_ARRAY, device::MaxImage2DSize, true, false, true},
      {CL_MEM_OBJECT_IMAGE3D, device::MaxImage3DSize, true, true},
  };
  for (const ImageShape &Shape : Shapes)
    if (Shape.Type == Type)
      return &Shape;
  return nullptr;
}

} // namespace oclc::runtime

#endif
