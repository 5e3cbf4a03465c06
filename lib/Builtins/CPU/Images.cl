// Images on the CPU. Programs have hundreds of image accesses, so each is a
// call. The functions that find a texel are compiled for each pattern of
// coordinates, and those that convert it once. A texel's number fits an int if
// it has four bytes or more, as no allocation is larger.

#include "Builtins/CPU/Descriptor.h"
#include "Builtins/Library/Sampling.h"
#include "Builtins/Library/Texels.h"

HELPER int3 imageSize(Image image) {
  Descriptor d = (Descriptor)image.bits;
  return (int3)(d->Width, dimensionsOf(image) > 1 ? d->Height : 1,
                image.shape == Volume || isArray(image) ? d->Depth : 1);
}

HELPER int channelOrder(Image image) {
  return ((Descriptor)image.bits)->ChannelOrder;
}

HELPER int channelType(Image image) {
  return ((Descriptor)image.bits)->ChannelType;
}

HELPER uint samplerBits(ulong sampler) { return sampler; }

/// Loads a texel of 1, 2 or 8 bytes.
HELPER uint2 loadWords(const global void *row, int x, int size) {
  uint2 words = 0;
  if (size == 8)
    words = ((const global uint2 *)row)[x];
  else if (size == 2)
    words.x = ((const global ushort *)row)[x];
  else
    words.x = ((const global uchar *)row)[x];
  return words;
}

/// Stores a texel of 1, 2 or 8 bytes.
HELPER void storeWords(global void *row, int x, int size, uint2 words) {
  if (size == 8)
    ((global uint2 *)row)[x] = words;
  else if (size == 2)
    ((global ushort *)row)[x] = words.x;
  else
    ((global uchar *)row)[x] = words.x;
}

/// The texel at `at`, in an image whose texels are of type T.
#define TEXEL(T)                                                               \
  ((global T *)d->Address)[at.z * (int)(d->SlicePitch / sizeof(T)) +           \
                           at.y * (int)(d->RowPitch / sizeof(T)) + at.x]

HELPER bool hasFourWords(Descriptor d) { return d->TexelSize == 16; }
HELPER bool hasRedWord(Descriptor d) {
  return (d->TexelSize == 4) & (d->ChannelOrder == CLK_R);
}

/// Whether the channels share one integer, with red in its highest bits.
HELPER bool isPacked(int type) {
  return (type >= CLK_UNORM_SHORT_565 && type <= CLK_UNORM_INT_101010) ||
         type == CLK_UNORM_INT_101010_2;
}
HELPER uint4 packedWidths(int type) {
  if (type == CLK_UNORM_SHORT_565 || type == CLK_UNORM_SHORT_555)
    return (uint4)(5, type == CLK_UNORM_SHORT_565 ? 6 : 5, 5, 0);
  return (uint4)(10, 10, 10, type == CLK_UNORM_INT_101010_2 ? 2 : 0);
}
HELPER uint4 packedShifts(uint4 w) {
  return (uint4)(w.y + w.z + w.w, w.z + w.w, w.w, 0);
}

HELPER uint4 unpackFields(uint word, int type) {
  uint4 widths = packedWidths(type), masks = ((uint4)1 << widths) - 1;
  float4 fields = convert_float4((uint4)word >> packedShifts(widths) & masks);
  return AS(uint4, masks != 0 ? fields / convert_float4(masks) : 1.0f);
}

HELPER uint packFields(float4 color, int type) {
  uint4 widths = packedWidths(type), masks = ((uint4)1 << widths) - 1;
  color = color > 0 ? min(color, 1.0f) : 0;
  uint4 fields = convert_uint4_rte(color * convert_float4(masks))
                 << packedShifts(widths);
  return fields.x | fields.y | fields.z | fields.w;
}

OUT_OF_LINE uint4 decodeTexel(ulong bits, uint2 words) {
  Descriptor d = (Descriptor)bits;
  if (isPacked(d->ChannelType))
    return unpackFields(words.x, d->ChannelType);
  return wordsToColor((uint4)(words, 0, 0), d->ChannelOrder, d->ChannelType);
}

OUT_OF_LINE uint4 fetchTexel(ulong bits, int3 at) {
  Descriptor d = (Descriptor)bits;
  at = nearestInside((Image){bits, Volume}, at);
  if (hasFourWords(d))
    return TEXEL(uint4);
  uint2 words = d->TexelSize == 4
                    ? (uint2)(TEXEL(uint), 0)
                    : loadWords(rowOf(d, at), at.x, d->TexelSize);
  if (hasRedWord(d))
    return (uint4)(words.x, 0, 0, isInteger(d->ChannelType) ? 1 : ONE_AS_FLOAT);
  // The commonest format is worth a copy of its own.
  if ((d->ChannelOrder == CLK_RGBA) & (d->ChannelType == CLK_UNORM_INT8))
    return unpackChannels((uint4)(words, 0, 0), CLK_UNORM_INT8);
  return decodeTexel(bits, words);
}

HELPER uint4 loadTexel(Image image, int3 at) {
  return fetchTexel(image.bits, at);
}

OUT_OF_LINE uint2 encodeTexel(ulong bits, uint4 color) {
  Descriptor d = (Descriptor)bits;
  if (isPacked(d->ChannelType))
    return (uint2)(packFields(AS(float4, color), d->ChannelType), 0);
  uint4 channels = colorToChannels(color, d->ChannelOrder);
  return packChannels(channels, d->ChannelType).xy;
}

// A write outside the image is dropped, as on GPUs.
OUT_OF_LINE void storeTexel(ulong bits, int3 at, uint4 color) {
  Descriptor d = (Descriptor)bits;
  if (!isInside((Image){bits, Volume}, at, 3))
    return;
  if (hasFourWords(d)) {
    TEXEL(uint4) = color;
    return;
  }
  uint2 words = hasRedWord(d) ? color.xy : encodeTexel(bits, color);
  if (d->TexelSize == 4)
    TEXEL(uint) = words.x;
  else
    storeWords(rowOf(d, at), at.x, d->TexelSize, words);
}

HELPER void writeImage(Image image, int3 at, uint4 color) {
  storeTexel(image.bits, at, color);
}
