// Addressing and filtering, as the specification's chapter of that name gives
// them, for a target that can only load a texel. Coordinates are as `spread`
// leaves them, and a colour is the bits of its four elements.

#ifndef OCLC_BUILTINS_LIBRARY_SAMPLING_H
#define OCLC_BUILTINS_LIBRARY_SAMPLING_H

#include "Builtins/Library/Images.h"

// The including file defines these too.
HELPER uint samplerBits(ulong sampler);
/// The texel at nearestInside(image, at).
HELPER uint4 loadTexel(Image image, int3 at);

HELPER uint addressMode(uint sampler) { return sampler & 0xe; }
HELPER bool isLinear(uint sampler) { return sampler & CLK_FILTER_LINEAR; }

/// Reads that the specification leaves undefined stay within the image too, as
/// they do on GPUs.
HELPER int3 nearestInside(Image image, int3 at) {
  int3 last = imageSize(image) - 1;
  FOR_ELEMENTS(i, 3) {
    int below = __builtin_elementwise_min(at[i], last[i]);
    at[i] = __builtin_elementwise_max(below, 0);
  }
  return at;
}

HELPER uint4 withBorder(uint4 color, Image image, uint sampler, int3 at,
                        uint one) {
  if (addressMode(sampler) != CLK_ADDRESS_CLAMP)
    return color;
  int order = channelOrder(image);
  bool opaque = (order == CLK_R) | (order == CLK_RG) | (order == CLK_RGB) |
                (order == CLK_LUMINANCE);
  bool inside = isInside(image, at, dimensionsOf(image));
  return inside ? color : (uint4)(0, 0, 0, opaque ? one : 0);
}

HELPER uint4 sampleImage(Image image, ulong sampler, int3 at, uint one) {
  uint4 color = loadTexel(image, at);
  return withBorder(color, image, samplerBits(sampler), at, one);
}

HELPER uint4 readImage(Image image, int3 at, uint one) {
  return loadTexel(image, at);
}

/// An integral coordinate as an int. What is too large, or NaN, lies outside.
HELPER int toIndex(float x) {
  x = x > -0x1p30f ? x : -0x1p30f;
  return x < 0x1p30f ? x : 0x1p30f;
}

HELPER float inTexels(float s, int size, uint sampler) {
  if (addressMode(sampler) == CLK_ADDRESS_REPEAT)
    s -= floor(s);
  if (addressMode(sampler) == CLK_ADDRESS_MIRRORED_REPEAT)
    s = fabs(s - 2 * rint(0.5f * s));
  return sampler & CLK_NORMALIZED_COORDS_TRUE ? s * size : s;
}

/// Brings an index that is at most one period outside into a repeating image.
HELPER int wrap(int i, int size, uint sampler) {
  if (addressMode(sampler) != CLK_ADDRESS_REPEAT)
    return i;
  return i < 0 ? i + size : i >= size ? i - size : i;
}

HELPER int3 layerOf(Image image, float3 at) {
  return (int3)(0, 0, isArray(image) ? toIndex(rint(at.z)) : 0);
}

HELPER float4 interpolate(Image image, uint sampler, float3 at) {
  int dimensions = dimensionsOf(image);
  int3 size = imageSize(image), low = layerOf(image, at), high = low;
  float3 part = 0;
  FOR_ELEMENTS(i, 3) if (i < dimensions) {
    float u = inTexels(at[i], size[i], sampler) - 0.5f;
    int index = toIndex(floor(u));
    low[i] = wrap(index, size[i], sampler);
    high[i] = wrap(index + 1, size[i], sampler);
    part[i] = u - floor(u);
  }

  float4 sum = 0;
#pragma nounroll
  for (int corner = 0; corner < 1 << dimensions; ++corner) {
    int3 texel = low;
    float weight = 1;
    FOR_ELEMENTS(i, 3) if (i < dimensions) {
      texel[i] = corner >> i & 1 ? high[i] : low[i];
      weight *= corner >> i & 1 ? part[i] : 1 - part[i];
    }
    uint4 color = loadTexel(image, texel);
    color = withBorder(color, image, sampler, texel, ONE_AS_FLOAT);
    sum = mad(AS(float4, color), weight, sum);
  }
  return sum;
}

#define DEFINE_INTERPOLATION(Type, Shape, N, ...)                              \
  OUT_OF_LINE float4 interpolate##Shape(ulong bits, uint sampler, float x,     \
                                        float y, float z) {                    \
    return interpolate((Image){bits, Shape}, sampler, (float3)(x, y, z));      \
  }
FOR_SAMPLED_IMAGES(DEFINE_INTERPOLATION)

#define INTERPOLATE_IF(Type, Shape, N, ...)                                    \
  if (image.shape == Shape)                                                    \
    return AS(uint4, interpolate##Shape(image.bits, bits, at.x, at.y, at.z));

HELPER uint4 sampleImage(Image image, ulong sampler, float3 at, uint one) {
  uint bits = samplerBits(sampler);
  if (one == ONE_AS_FLOAT && isLinear(bits)) {
    FOR_SAMPLED_IMAGES(INTERPOLATE_IF)
  }
  int3 size = imageSize(image), texel = layerOf(image, at);
  FOR_ELEMENTS(i, 3) if (i < dimensionsOf(image)) {
    int index = toIndex(floor(inTexels(at[i], size[i], bits)));
    texel[i] = wrap(index, size[i], bits);
  }
  return sampleImage(image, sampler, texel, one);
}

#endif
