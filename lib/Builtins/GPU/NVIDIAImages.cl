// Images on NVIDIA's OpenCL driver. A read-only image is a texture, which the
// hardware samples. Any other is a surface, whose stores convert channels but
// do not reorder them, and whose loads do neither. The bits of each, and of a
// sampler, are its handle. LLVM has no intrinsics for most of this.

#include "Builtins/Library/Images.h"
#include "Builtins/Library/Texels.h"

#define DEFINE_PROPERTY(Name)                                                  \
  HELPER int Name##Of(Image image) {                                           \
    int value;                                                                 \
    if (image.isWritable)                                                      \
      __asm__("suq." #Name ".b32 %0, [%1];" : "=r"(value) : "l"(image.bits));  \
    else                                                                       \
      __asm__("txq." #Name ".b32 %0, [%1];" : "=r"(value) : "l"(image.bits));  \
    return value;                                                              \
  }
DEFINE_PROPERTY(width)
DEFINE_PROPERTY(height)
DEFINE_PROPERTY(depth)
DEFINE_PROPERTY(array_size)
DEFINE_PROPERTY(channel_order)
DEFINE_PROPERTY(channel_data_type)

HELPER int3 imageSize(Image image) {
  return (int3)(widthOf(image), dimensionsOf(image) > 1 ? heightOf(image) : 1,
                image.shape == Volume ? depthOf(image)
                : isArray(image)      ? array_sizeOf(image)
                                      : 1);
}

HELPER int channelOrder(Image image) { return channel_orderOf(image); }
HELPER int channelType(Image image) { return channel_data_typeOf(image); }

/// Expands M(geometry, coordinates, further arguments) for the image's shape. A
/// layer comes first.
#define BY_SHAPE(Buffer1D, M, ...)                                             \
  switch (image.shape) {                                                       \
  case Line:                                                                   \
    M("1d", "{%[x]}", __VA_ARGS__);                                            \
    break;                                                                     \
  case Buffer:                                                                 \
    M(Buffer1D, "{%[x]}", __VA_ARGS__);                                        \
    break;                                                                     \
  case LineArray:                                                              \
    M("a1d", "{%[layer], %[x]}", __VA_ARGS__);                                 \
    break;                                                                     \
  case Plane:                                                                  \
    M("2d", "{%[x], %[y]}", __VA_ARGS__);                                      \
    break;                                                                     \
  case PlaneArray:                                                             \
    M("a2d", "{%[layer], %[x], %[y], %[y]}", __VA_ARGS__);                     \
    break;                                                                     \
  case Volume:                                                                 \
    M("3d", "{%[x], %[y], %[z], %[z]}", __VA_ARGS__);                          \
    break;                                                                     \
  }
#define PLACE(Kind)                                                            \
  [image] "l"(image.bits), [x] Kind(at.x), [y] Kind(at.y), [z] Kind(at.z),     \
      [layer] "r"(layer)

#define FETCH(Geometry, At, Result, Coordinate, Kind)                          \
  __asm__("tex." Geometry ".v4." Result "." Coordinate                         \
          " {%0, %1, %2, %3}, [%[image], %[sampler], " At "];"                 \
          : "=r"(r), "=r"(g), "=r"(b), "=r"(a)                                 \
          : PLACE(Kind), [sampler] "l"(sampler))
#define DEFINE_FETCH(T, Coordinate, Kind)                                      \
  HELPER uint4 fetch(Image image, ulong sampler, T at, uint layer, uint one) { \
    uint r, g, b, a;                                                           \
    if (one == ONE_AS_FLOAT)                                                   \
      BY_SHAPE("1d", FETCH, "f32", Coordinate, Kind)                           \
    else                                                                       \
      BY_SHAPE("1d", FETCH, "s32", Coordinate, Kind)                           \
    return (uint4)(r, g, b, a);                                                \
  }
DEFINE_FETCH(int3, "s32", "r")
DEFINE_FETCH(float3, "f32", "f")

HELPER uint4 sampleImage(Image image, ulong sampler, float3 at, uint one) {
  return fetch(image, sampler, at, convert_uint_sat_rte(at.z), one);
}

// With an integer coordinate, the geometry 1d means a buffer.
HELPER uint4 sampleImage(Image image, ulong sampler, int3 at, uint one) {
  if (image.shape == Line)
    return sampleImage(image, sampler, convert_float3(at), one);
  return fetch(image, sampler, at, max(at.z, 0), one);
}

HELPER int channelCount(int order) {
  if (order == CLK_RG || order == CLK_RA)
    return 2;
  bool isSingle = order == CLK_R || order == CLK_A || order == CLK_INTENSITY ||
                  order == CLK_LUMINANCE || order == CLK_DEPTH;
  return isSingle ? 1 : 4;
}

#define LOAD(Geometry, At, Form, Results)                                      \
  __asm__ volatile("suld.b." Geometry Form ".zero " Results ", [%[image], " At \
                   "];"                                                        \
                   : "=r"(w0), "=r"(w1), "=r"(w2), "=r"(w3)                    \
                   : PLACE("r")                                                \
                   : "memory")

HELPER uint4 loadFromSurface(Image image, int3 at) {
  int order = channelOrder(image), type = channelType(image), layer = at.z;
  int size = channelCount(order) * (32 - spareBits(type)) / 8;
  at.x *= size;
  uint w0, w1, w2, w3;
  if (size == 16)
    BY_SHAPE("1d_buffer", LOAD, ".v4.b32", "{%0, %1, %2, %3}")
  else if (size == 8)
    BY_SHAPE("1d_buffer", LOAD, ".v2.b32", "{%0, %1}")
  else if (size == 4)
    BY_SHAPE("1d_buffer", LOAD, ".b32", "{%0}")
  else if (size == 2)
    BY_SHAPE("1d_buffer", LOAD, ".b16", "{%0}")
  else
    BY_SHAPE("1d_buffer", LOAD, ".b8", "{%0}")
  return wordsToColor((uint4)(w0, w1, w2, w3), order, type);
}

HELPER uint4 readImage(Image image, int3 at, uint one) {
  const sampler_t plain = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  if (image.isWritable)
    return loadFromSurface(image, at);
  return sampleImage(image, __oclc_opaque_bits(plain), at, one);
}

#define STORE(Geometry, At, ...)                                               \
  __asm__ volatile("sust.p." Geometry ".v4.b32.zero [%[image], " At            \
                   "], {%0, %1, %2, %3};"                                      \
                   :                                                           \
                   : "r"(c.x), "r"(c.y), "r"(c.z), "r"(c.w), PLACE("r")        \
                   : "memory")

HELPER void writeImage(Image image, int3 at, uint4 color) {
  uint4 c = colorToChannels(color, channelOrder(image));
  int layer = at.z;
  BY_SHAPE("1d_buffer", STORE)
}
