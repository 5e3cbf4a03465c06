// The image functions, for every image type and access, on the few operations
// that the including file defines for its target. Those take the bits of a
// sampler, coordinates as `spread` leaves them, and a colour as the
// bits of its four elements.

#ifndef OCLC_BUILTINS_LIBRARY_IMAGES_H
#define OCLC_BUILTINS_LIBRARY_IMAGES_H

#include "Builtins/Library/ImageTypes.h"

/// Width, height, and depth or layers; 1 for what the shape lacks.
HELPER int3 imageSize(Image image);
HELPER int channelOrder(Image image);
HELPER int channelType(Image image);
// `one` is the bits of 1 in the colour's element type.
HELPER uint4 readImage(Image image, int3 at, uint one);
HELPER uint4 sampleImage(Image image, ulong sampler, int3 at, uint one);
HELPER uint4 sampleImage(Image image, ulong sampler, float3 at, uint one);
HELPER void writeImage(Image image, int3 at, uint4 color);

#define ONE_AS_FLOAT 0x3f800000

/// Whether the first few coordinates lie within the image.
HELPER bool isInside(Image image, int3 at, int count) {
  int3 size = imageSize(image);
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

#define WRITABLE_read_only false
#define WRITABLE_write_only true
#define WRITABLE_read_write true
#define IMAGE(Shape, Access)                                                   \
  ((Image){__oclc_opaque_bits(image), Shape, WRITABLE_##Access})

#define DEFINE_SAMPLE(Type, Shape, N, C, Suffix, T, S, Narrow, Widen)          \
  BUILTIN T read_image##Suffix(read_only Type image, sampler_t sampler,        \
                               C##N at) {                                      \
    return Narrow(AS(S##4, sampleImage(IMAGE(Shape, read_only),                \
                                       __oclc_opaque_bits(sampler),            \
                                       spread(at, Shape), AS(uint, (S)1))));   \
  }
#define DEFINE_READ(Type, Shape, N, Access, Suffix, T, S, Narrow, Widen)       \
  BUILTIN T read_image##Suffix(Access Type image, int##N at) {                 \
    return Narrow(AS(S##4, readImage(IMAGE(Shape, Access), spread(at, Shape),  \
                                     AS(uint, (S)1))));                        \
  }
#define DEFINE_WRITE(Type, Shape, N, Access, Suffix, T, S, Narrow, Widen)      \
  BUILTIN void write_image##Suffix(Access Type image, int##N at, T color) {    \
    writeImage(IMAGE(Shape, Access), spread(at, Shape),                        \
               AS(uint4, Widen(color)));                                       \
  }

#define DEFINE_SAMPLES(Type, Shape, N, COLORS)                                 \
  COLORS(DEFINE_SAMPLE, Type, Shape, N, int)                                   \
  COLORS(DEFINE_SAMPLE, Type, Shape, N, float)
FOR_SAMPLED_IMAGES(DEFINE_SAMPLES, FOR_COLORS)
FOR_DEPTH_IMAGES(DEFINE_SAMPLES, FOR_DEPTH)

#define DEFINE_ACCESSES(Type, Shape, N, COLORS)                                \
  COLORS(DEFINE_READ, Type, Shape, N, read_only)                               \
  COLORS(DEFINE_READ, Type, Shape, N, read_write)                              \
  COLORS(DEFINE_WRITE, Type, Shape, N, write_only)                             \
  COLORS(DEFINE_WRITE, Type, Shape, N, read_write)
FOR_COLOR_IMAGES(DEFINE_ACCESSES, FOR_COLORS)
FOR_DEPTH_IMAGES(DEFINE_ACCESSES, FOR_DEPTH)

#define DEFINE_QUERY(Type, Shape, Access, R, Name, Query, Part)                \
  BUILTIN R get_image_##Name(Access Type image) {                              \
    return Query(IMAGE(Shape, Access)) Part;                                   \
  }
HELPER int4 volumeSize(Image image) { return (int4)(imageSize(image), 0); }

#define DEFINE_QUERIES(Type, Shape, N, Access)                                 \
  DEFINE_QUERY(Type, Shape, Access, int, width, imageSize, .x)                 \
  DEFINE_QUERY(Type, Shape, Access, int, channel_order, channelOrder, )        \
  DEFINE_QUERY(Type, Shape, Access, int, channel_data_type, channelType, )     \
  QUERIES_OF_##Shape(Type, Shape, Access)
#define QUERIES_OF_Line(...)
#define QUERIES_OF_Buffer(...)
#define QUERIES_OF_LineArray(...)                                              \
  DEFINE_QUERY(__VA_ARGS__, size_t, array_size, imageSize, .z)
#define QUERIES_OF_Plane(...)                                                  \
  DEFINE_QUERY(__VA_ARGS__, int, height, imageSize, .y)                        \
  DEFINE_QUERY(__VA_ARGS__, int2, dim, imageSize, .xy)
#define QUERIES_OF_PlaneArray(...)                                             \
  QUERIES_OF_Plane(__VA_ARGS__) QUERIES_OF_LineArray(__VA_ARGS__)
#define QUERIES_OF_Volume(...)                                                 \
  DEFINE_QUERY(__VA_ARGS__, int, height, imageSize, .y)                        \
  DEFINE_QUERY(__VA_ARGS__, int, depth, imageSize, .z)                         \
  DEFINE_QUERY(__VA_ARGS__, int4, dim, volumeSize, )
FOR_IMAGES(DEFINE_QUERIES, read_only)
FOR_IMAGES(DEFINE_QUERIES, write_only)
FOR_IMAGES(DEFINE_QUERIES, read_write)

#endif
