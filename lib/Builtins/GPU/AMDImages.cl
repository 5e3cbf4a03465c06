// Images on AMD GPUs. The hardware loads, stores and converts texels, and the
// library samples them, so that a sampler in the source needs no descriptor.

#include "Builtins/Library/Sampling.h"

/// What ROCm passes for an image. The format is in HSA's numbers.
typedef struct {
  uint8 resource;
  uint channelType;
  uint channelOrder;
  int width;
} ImageObject;

#define OBJECT ((constant ImageObject *)image.bits)

static constant short ChannelOrders[] = {
    CLK_A,     CLK_R,         CLK_Rx,        CLK_RG,    CLK_RGx,
    CLK_RA,    CLK_RGB,       CLK_RGBx,      CLK_RGBA,  CLK_BGRA,
    CLK_ARGB,  CLK_ABGR,      CLK_sRGB,      CLK_sRGBx, CLK_sRGBA,
    CLK_sBGRA, CLK_INTENSITY, CLK_LUMINANCE, CLK_DEPTH, CLK_DEPTH_STENCIL};
static constant short ChannelTypes[] = {
    CLK_SNORM_INT8,      CLK_SNORM_INT16,
    CLK_UNORM_INT8,      CLK_UNORM_INT16,
    CLK_UNORM_INT24,     CLK_UNORM_SHORT_555,
    CLK_UNORM_SHORT_565, CLK_UNORM_INT_101010,
    CLK_SIGNED_INT8,     CLK_SIGNED_INT16,
    CLK_SIGNED_INT32,    CLK_UNSIGNED_INT8,
    CLK_UNSIGNED_INT16,  CLK_UNSIGNED_INT32,
    CLK_HALF_FLOAT,      CLK_FLOAT};

HELPER int channelOrder(Image image) {
  return ChannelOrders[OBJECT->channelOrder];
}
HELPER int channelType(Image image) {
  return ChannelTypes[OBJECT->channelType];
}

/// A sampler in the source is its CLK_ bits, and an argument is the address of
/// the hardware's descriptor. That has the clamp mode in bits 0 to 2, "not
/// normalised" in bit 15 and "linear" in bit 84. ROCm has one mode for REPEAT and
/// NONE, and only the second is allowed without normalised coordinates.
HELPER uint samplerBits(ulong sampler) {
  if (sampler < 2 * CLK_FILTER_LINEAR)
    return sampler;
  uint4 words = *(constant uint4 *)sampler;
  uint mode = words.x & 7;
  bool isNormalized = !(words.x >> 15 & 1);
  uint address = mode == 0   ? (isNormalized ? CLK_ADDRESS_REPEAT : CLK_ADDRESS_NONE)
                 : mode == 1 ? CLK_ADDRESS_MIRRORED_REPEAT
                 : mode == 2 ? CLK_ADDRESS_CLAMP_TO_EDGE
                             : CLK_ADDRESS_CLAMP;
  return address | (isNormalized ? CLK_NORMALIZED_COORDS_TRUE : 0) |
         (words.z >> 20 & 1 ? CLK_FILTER_LINEAR : CLK_FILTER_NEAREST);
}

// Each expands M(shape, LLVM's name for it, the coordinates that it takes).
#define FOR_SHAPES(M)                                                          \
  M(Line, "1d", x)                                                             \
  M(LineArray, "1darray", x, z)                                                \
  M(Plane, "2d", x, y)                                                         \
  M(PlaneArray, "2darray", x, y, z) M(Volume, "3d", x, y, z)
#define INTS(A, ...) int A __VA_OPT__(, MORE_INTS(__VA_ARGS__))
#define MORE_INTS(A, ...) int A __VA_OPT__(, int __VA_ARGS__)
#define ALL_CHANNELS 15

#define DECLARE_INTRINSICS(Shape, Name, ...)                                   \
  float4 load##Shape(int channels, INTS(__VA_ARGS__), uint8 resource,          \
                     int failure, int cache)                                   \
      OCLC_INTRINSIC("amdgcn.image.load." Name);                               \
  void store##Shape(float4 color, int channels, INTS(__VA_ARGS__),             \
                    uint8 resource, int failure, int cache)                    \
      OCLC_INTRINSIC("amdgcn.image.store." Name);
FOR_SHAPES(DECLARE_INTRINSICS)

float4 loadBuffer(uint4 resource, int index, int offset, int base, int cache)
    OCLC_INTRINSIC("amdgcn.struct.buffer.load.format");
void storeBuffer(float4 color, uint4 resource, int index, int offset, int base,
                 int cache) OCLC_INTRINSIC("amdgcn.struct.buffer.store.format");

// The resource has the height in bits 78 to 91 and the depth or the number of
// layers in bits 128 to 140, each less one.
HELPER int3 imageSize(Image image) {
  int height = OBJECT->resource.s2 >> 14 & 0x3fff, depth = OBJECT->resource.s4 & 0x1fff;
  return (int3)(OBJECT->width, dimensionsOf(image) > 1 ? height + 1 : 1,
                image.shape == Volume || isArray(image) ? depth + 1 : 1);
}

HELPER uint4 loadTexel(Image image, int3 at) {
  at = nearestInside(image, at);
  int x = at.x, y = at.y, z = at.z;
#define LOAD(Shape, Name, ...)                                                 \
  if (image.shape == Shape)                                                    \
    return AS(uint4,                                                           \
              load##Shape(ALL_CHANNELS, __VA_ARGS__, OBJECT->resource, 0, 0));
  FOR_SHAPES(LOAD)
  return AS(uint4, loadBuffer(OBJECT->resource.lo, x, 0, 0, 0));
}

HELPER void writeImage(Image image, int3 at, uint4 bits) {
  int x = at.x, y = at.y, z = at.z;
  float4 color = AS(float4, bits);
#define STORE(Shape, Name, ...)                                                \
  if (image.shape == Shape)                                                    \
    return store##Shape(color, ALL_CHANNELS, __VA_ARGS__, OBJECT->resource, 0, \
                        0);
  FOR_SHAPES(STORE)
  storeBuffer(color, OBJECT->resource.lo, x, 0, 0, 0);
}
