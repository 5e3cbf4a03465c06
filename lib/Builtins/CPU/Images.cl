// Images on the CPU. Programs have hundreds of image accesses, so only the two
// formats that need no conversion are handled in line: four channels of 32
// bits, and one. In those a texel's number fits an int, as no allocation is
// larger.

#include "Builtins/Library/Sampling.h"
#include "Builtins/Library/Texels.h"
#include "Program/ImageABI.h"

typedef const constant struct ImageDescriptor *Descriptor;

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

HELPER global void *rowOf(Descriptor d, int3 at) {
  return (global char *)d->Address + at.y * d->RowPitch + at.z * d->SlicePitch;
}

/// Loads a texel of 1, 2 or 8 bytes.
HELPER uint4 loadWords(const global void *row, int x, int size) {
  uint4 words = 0;
  if (size == 8)
    words.xy = ((const global uint2 *)row)[x];
  else if (size == 2)
    words.x = ((const global ushort *)row)[x];
  else
    words.x = ((const global uchar *)row)[x];
  return words;
}

/// Stores a texel of up to 8 bytes.
HELPER void storeWords(global void *row, int x, int size, uint4 words) {
  if (size == 4)
    ((global uint *)row)[x] = words.x;
  else if (size == 8)
    ((global uint2 *)row)[x] = words.xy;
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

HELPER uint4 loadAnyTexel(Image image, int3 at) {
  Descriptor d = (Descriptor)image.bits;
  uint4 words = hasFourWords(d) ? TEXEL(uint4)
                : d->TexelSize == 4
                    ? (uint4)(TEXEL(uint), 0, 0, 0)
                    : loadWords(rowOf(d, at), at.x, d->TexelSize);
  return wordsToColor(words, d->ChannelOrder, d->ChannelType);
}

OUT_OF_LINE uint4 decodeTexel(ulong bits, int x, int y, int z) {
  return loadAnyTexel((Image){bits, Volume}, (int3)(x, y, z));
}

HELPER uint4 loadTexel(Image image, int3 at, uint one) {
  Descriptor d = (Descriptor)image.bits;
  if (hasFourWords(d))
    return TEXEL(uint4);
  if (hasRedWord(d))
    return (uint4)(TEXEL(uint), 0, 0, one);
  return decodeTexel(image.bits, at.x, at.y, at.z);
}

OUT_OF_LINE void encodeTexel(ulong bits, int x, int y, int z, uint4 color) {
  Descriptor d = (Descriptor)bits;
  uint4 channels = colorToChannels(color, d->ChannelOrder);
  storeWords(rowOf(d, (int3)(x, y, z)), x, d->TexelSize,
             packChannels(channels, d->ChannelType));
}

// A write outside the image is dropped, as on GPUs.
HELPER void writeImage(Image image, int3 at, uint4 color) {
  Descriptor d = (Descriptor)image.bits;
  if (!isInside(image, at, 3))
    return;
  if (hasFourWords(d))
    TEXEL(uint4) = color;
  else if (hasRedWord(d))
    TEXEL(uint) = color.x;
  else
    encodeTexel(image.bits, at.x, at.y, at.z, color);
}
