// Between a texel in memory and the bits of a colour, for every image format.
// The format is the same for all work-items, so its branches cost little.

#ifndef OCLC_BUILTINS_LIBRARY_TEXELS_H
#define OCLC_BUILTINS_LIBRARY_TEXELS_H

#include "Builtins/Generic.h"

/// The shift that takes a channel from the top of a word to its bottom.
HELPER uint spareBits(int type) {
  switch (type) {
  case CLK_SNORM_INT8:
  case CLK_UNORM_INT8:
  case CLK_SIGNED_INT8:
  case CLK_UNSIGNED_INT8:
    return 24;
  case CLK_SIGNED_INT32:
  case CLK_UNSIGNED_INT32:
  case CLK_FLOAT:
    return 0;
  default:
    return 16;
  }
}

HELPER bool isNormalized(int type) { return type <= CLK_UNORM_INT16; }
HELPER bool isInteger(int type) {
  return type >= CLK_SIGNED_INT8 && type <= CLK_UNSIGNED_INT32;
}
HELPER bool isSigned(int type) {
  return type <= CLK_SNORM_INT16 ||
         (type >= CLK_SIGNED_INT8 && type <= CLK_SIGNED_INT32);
}
/// The greatest value of an integer channel.
HELPER uint greatestOf(int type) {
  return UINT_MAX >> (spareBits(type) + isSigned(type));
}

/// The channels in the order of memory, each as a 32-bit integer or float.
HELPER uint4 unpackChannels(uint4 words, int type) {
  uint spare = spareBits(type);
  if (spare == 0)
    return words;
  uint4 top = spare == 24 ? words.xxxx << (uint4)(24, 16, 8, 0)
                          : words.xxyy << (uint4)(16, 0, 16, 0);
  int4 values =
      isSigned(type) ? AS(int4, top) >> spare : AS(int4, top >> spare);
  if (isInteger(type))
    return AS(uint4, values);
  if (type == CLK_HALF_FLOAT)
    return AS(uint4, convert_float4(AS(half4, convert_ushort4(values))));
  // With each of the four divisors, the greatest value gives exactly 1.
  float4 scaled = convert_float4(values) * (1.0f / greatestOf(type));
  return AS(uint4, max(scaled, -1.0f));
}

HELPER uint4 packChannels(uint4 channels, int type) {
  uint spare = spareBits(type);
  if (spare == 0)
    return channels;
  int high = greatestOf(type), low = isSigned(type) ? ~high : 0;
  if (isNormalized(type)) {
    float4 scaled = AS(float4, channels) * (float)high;
    scaled = scaled == scaled ? scaled : 0;
    scaled = min(max(scaled, (float)low), (float)high);
    channels = AS(uint4, convert_int4_rte(scaled));
  } else if (type == CLK_HALF_FLOAT) {
    channels = convert_uint4(AS(ushort4, convert_half4(AS(float4, channels))));
  } else if (isSigned(type)) {
    channels = AS(uint4, clamp(AS(int4, channels), low, high));
  } else {
    channels = min(channels, (uint)high);
  }
  channels &= UINT_MAX >> spare;
  uint2 pairs = channels.even | channels.odd << (32 - spare);
  return (uint4)(spare == 24 ? pairs.x | pairs.y << 16 : pairs.x, pairs.y, 0,
                 0);
}

OUT_OF_LINE uint fromSRGB(uint bits) {
  float c = AS(float, bits);
  float curve = native_powr((c + 0.055f) / 1.055f, 2.4f);
  return AS(uint, c <= 0.04045f ? c / 12.92f : c < 1 ? curve : 1);
}

HELPER uint4 wordsToColor(uint4 words, int order, int type) {
  uint4 c = unpackChannels(words, type);
  uint one = isInteger(type) ? 1 : AS(uint, 1.0f);
  if (order == CLK_sRGBA || order == CLK_sBGRA)
    FOR_ELEMENTS(i, 3) c[i] = fromSRGB(c[i]);
  switch (order) {
  case CLK_R:
  case CLK_DEPTH:
    return (uint4)(c.x, 0, 0, one);
  case CLK_A:
    return (uint4)(0, 0, 0, c.x);
  case CLK_RG:
    return (uint4)(c.xy, 0, one);
  case CLK_RA:
    return (uint4)(c.x, 0, 0, c.y);
  case CLK_INTENSITY:
    return c.xxxx;
  case CLK_LUMINANCE:
    return (uint4)(c.xxx, one);
  case CLK_BGRA:
  case CLK_sBGRA:
    return c.zyxw;
  case CLK_ARGB:
    return c.yzwx;
  case CLK_ABGR:
    return c.wzyx;
  default:
    return c;
  }
}

HELPER uint4 colorToChannels(uint4 c, int order) {
  switch (order) {
  case CLK_A:
  case CLK_ARGB:
    return c.wxyz;
  case CLK_RA:
    return c.xwzy;
  case CLK_BGRA:
    return c.zyxw;
  case CLK_ABGR:
    return c.wzyx;
  default:
    return c;
  }
}

#endif
