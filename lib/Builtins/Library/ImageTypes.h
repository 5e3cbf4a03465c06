// The one list of image types.

#ifndef OCLC_BUILTINS_LIBRARY_IMAGETYPES_H
#define OCLC_BUILTINS_LIBRARY_IMAGETYPES_H

#include "Builtins/Generic.h"

typedef enum { Line, Buffer, LineArray, Plane, PlaneArray, Volume } Shape;

/// An image of any type. All but its bits are constants.
typedef struct {
  ulong bits;
  Shape shape;
  bool isWritable;
} Image;

/// The number of coordinates, apart from an array's layer.
HELPER int dimensionsOf(Image image) {
  return image.shape == Volume ? 3 : image.shape >= Plane ? 2 : 1;
}
HELPER bool isArray(Image image) {
  return image.shape == LineArray || image.shape == PlaneArray;
}

// Each expands M(type, shape, width of a coordinate, further arguments).
#define FOR_SAMPLED_IMAGES(M, ...)                                             \
  M(image1d_t, Line, , __VA_ARGS__)                                            \
  M(image1d_array_t, LineArray, 2, __VA_ARGS__)                                \
  M(image2d_t, Plane, 2, __VA_ARGS__)                                          \
  M(image2d_array_t, PlaneArray, 4, __VA_ARGS__)                               \
  M(image3d_t, Volume, 4, __VA_ARGS__)
#define FOR_COLOR_IMAGES(M, ...)                                               \
  FOR_SAMPLED_IMAGES(M, __VA_ARGS__) M(image1d_buffer_t, Buffer, , __VA_ARGS__)
#define FOR_DEPTH_IMAGES(M, ...)                                               \
  M(image2d_depth_t, Plane, 2, __VA_ARGS__)                                    \
  M(image2d_array_depth_t, PlaneArray, 4, __VA_ARGS__)
#define FOR_IMAGES(M, ...)                                                     \
  FOR_COLOR_IMAGES(M, __VA_ARGS__) FOR_DEPTH_IMAGES(M, __VA_ARGS__)

#define DECLARE_HANDLE(Type, Shape, N, Access)                                 \
  OCLC_DECLARE_OPAQUE_BITS(Access Type)
FOR_IMAGES(DECLARE_HANDLE, read_only)
FOR_IMAGES(DECLARE_HANDLE, write_only)
FOR_IMAGES(DECLARE_HANDLE, read_write)
OCLC_DECLARE_OPAQUE_BITS(sampler_t)

// A coordinate as (x, y, z), with an array's layer as z and zeros for the rest.
#define DEFINE_SPREAD(S)                                                       \
  HELPER S##3 spread(S c, Shape shape) { return (S##3)(c, 0, 0); }             \
  HELPER S##3 spread(S##2 c, Shape shape) {                                    \
    return shape == LineArray ? (S##3)(c.x, 0, c.y) : (S##3)(c, 0);            \
  }                                                                            \
  HELPER S##3 spread(S##4 c, Shape shape) { return c.xyz; }
DEFINE_SPREAD(int)
DEFINE_SPREAD(float)

#endif
