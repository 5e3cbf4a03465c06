// The image functions, for every image type and access, on the few operations
// that the including file defines for its target. Those take the bits of an
// image or sampler, coordinates as `spread` leaves them, and a colour as the
// bits of its four elements.

#ifndef OCLC_BUILTINS_LIBRARY_IMAGES_H
#define OCLC_BUILTINS_LIBRARY_IMAGES_H

#include "Builtins/Library/ImageTypes.h"

/// Width, height, and depth or layers; 1 for what the shape lacks.
HELPER int3 imageSize(ulong image, Shape shape);
HELPER int channelOrder(ulong image, Shape shape);
HELPER int channelType(ulong image, Shape shape);
// `one` is the bits of 1 in the colour's element type.
HELPER uint4 readImage(ulong image, Shape shape, int3 at, uint one);
HELPER uint4 sampleImage(ulong image, Shape shape, ulong sampler, int3 at,
                         uint one);
HELPER uint4 sampleImage(ulong image, Shape shape, ulong sampler, float3 at,
                         uint one);
HELPER void writeImage(ulong image, Shape shape, int3 at, uint4 color);

#define ONE_AS_FLOAT 0x3f800000

/// Whether the first few coordinates lie within the image.
HELPER bool isInside(ulong image, Shape shape, int3 at, int count) {
  int3 size = imageSize(image, shape);
  bool inside = true;
  FOR_ELEMENTS(i, 3) if (i < count) inside &= (uint)at[i] < (uint)size[i];
  return inside;
}

// Each kind of colour: the suffix of its functions, its type, and the type that
// carries it, with the conversions to and from that.
#define FOR_COLORS(M, ...)                                                     \
  M(__VA_ARGS__, f, float4, float, convert_float4, convert_float4)             \
  M(__VA_ARGS__, h, half4, float, convert_half4, convert_float4)               \
  M(__VA_ARGS__, i, int4, int, convert_int4, convert_int4)                     \
  M(__VA_ARGS__, ui, uint4, uint, convert_uint4, convert_uint4)
#define FOR_DEPTH(M, ...) M(__VA_ARGS__, f, float, float, FIRST, (float4))
#define FIRST(X) (X).x

#define HANDLE __oclc_opaque_bits(image)

#define DEFINE_SAMPLE(Image, Shape, N, C, Suffix, T, S, Narrow, Widen)         \
  BUILTIN T read_image##Suffix(read_only Image image, sampler_t sampler,       \
                               C##N at) {                                      \
    return Narrow(                                                             \
        AS(S##4, sampleImage(HANDLE, Shape, __oclc_opaque_bits(sampler),       \
                             spread(at, Shape), AS(uint, (S)1))));             \
  }
#define DEFINE_READ(Image, Shape, N, Access, Suffix, T, S, Narrow, Widen)      \
  BUILTIN T read_image##Suffix(Access Image image, int##N at) {                \
    return Narrow(AS(                                                          \
        S##4, readImage(HANDLE, Shape, spread(at, Shape), AS(uint, (S)1))));   \
  }
#define DEFINE_WRITE(Image, Shape, N, Access, Suffix, T, S, Narrow, Widen)     \
  BUILTIN void write_image##Suffix(Access Image image, int##N at, T color) {   \
    writeImage(HANDLE, Shape, spread(at, Shape), AS(uint4, Widen(color)));     \
  }

#define DEFINE_SAMPLES(Image, Shape, N, Colors)                                \
  Colors(DEFINE_SAMPLE, Image, Shape, N, int)                                  \
      Colors(DEFINE_SAMPLE, Image, Shape, N, float)
FOR_SAMPLED_IMAGES(DEFINE_SAMPLES, FOR_COLORS)
FOR_DEPTH_IMAGES(DEFINE_SAMPLES, FOR_DEPTH)

#define DEFINE_ACCESSES(Image, Shape, N, Colors)                               \
  Colors(DEFINE_READ, Image, Shape, N, read_only)                              \
      Colors(DEFINE_READ, Image, Shape, N, read_write)                         \
          Colors(DEFINE_WRITE, Image, Shape, N, write_only)                    \
              Colors(DEFINE_WRITE, Image, Shape, N, read_write)
FOR_COLOR_IMAGES(DEFINE_ACCESSES, FOR_COLORS)
FOR_DEPTH_IMAGES(DEFINE_ACCESSES, FOR_DEPTH)

#define DEFINE_QUERY(Image, R, Name, Result)                                   \
  BUILTIN R get_image_##Name(read_only Image image) { return Result; }         \
  BUILTIN R get_image_##Name(write_only Image image) { return Result; }        \
  BUILTIN R get_image_##Name(read_write Image image) { return Result; }
#define SIZE(Shape) imageSize(HANDLE, Shape)

#define DEFINE_QUERIES(Image, Shape, N, ...)                                   \
  DEFINE_QUERY(Image, int, width, SIZE(Shape).x)                               \
  DEFINE_QUERY(Image, int, channel_order, channelOrder(HANDLE, Shape))         \
  DEFINE_QUERY(Image, int, channel_data_type, channelType(HANDLE, Shape))      \
  QUERIES_OF_##Shape(Image, Shape)
#define QUERIES_OF_Line(Image, Shape)
#define QUERIES_OF_Buffer(Image, Shape)
#define QUERIES_OF_LineArray(Image, Shape)                                     \
  DEFINE_QUERY(Image, size_t, array_size, SIZE(Shape).z)
#define QUERIES_OF_Plane(Image, Shape)                                         \
  DEFINE_QUERY(Image, int, height, SIZE(Shape).y)                              \
  DEFINE_QUERY(Image, int2, dim, SIZE(Shape).xy)
#define QUERIES_OF_PlaneArray(Image, Shape)                                    \
  QUERIES_OF_Plane(Image, Shape) QUERIES_OF_LineArray(Image, Shape)
#define QUERIES_OF_Volume(Image, Shape)                                        \
  DEFINE_QUERY(Image, int, height, SIZE(Shape).y)                              \
  DEFINE_QUERY(Image, int, depth, SIZE(Shape).z)                               \
  DEFINE_QUERY(Image, int4, dim, ((int4)(SIZE(Shape), 0)))
FOR_IMAGES(DEFINE_QUERIES)

#endif
