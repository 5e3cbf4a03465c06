// Images on the CPU. Programs have hundreds of image accesses, so only the two
// formats that need no conversion are handled in line: four channels of 32
// bits, and one. In those a texel's number fits an int, as no allocation is
// larger.

#include "Builtins/CPU/Texels.h"
#include "Builtins/Library/Sampling.h"
#include "Program/ImageABI.h"

typedef const constant struct ImageDescriptor *Descriptor;

HELPER int3 imageSize(ulong image, Shape shape) {
  Descriptor d = (Descriptor)image;
  return (int3)(d->Width, dimensionsOf(shape) > 1 ? d->Height : 1,
                shape == Volume || isArray(shape) ? d->Depth : 1);
}

HELPER int channelOrder(ulong image, Shape shape) {
  return ((Descriptor)image)->ChannelOrder;
}

HELPER int channelType(ulong image, Shape shape) {
  return ((Descriptor)image)->ChannelType;
}

HELPER uint samplerBits(ulong sampler) { return sampler; }

HELPER global void *rowOf(Descriptor d, int3 at) {
  return (global char *)d->Address + at.y * d->RowPitch + at.z * d->SlicePitch;
}

/// The texel at `at`, in an image whose texels are of type T.
#define TEXEL(T)                                                               \
  ((global T *)d->Address)[at.z * (int)(d->SlicePitch / sizeof(T)) +           \
                           at.y * (int)(d->RowPitch / sizeof(T)) + at.x]

HELPER bool hasFourWords(Descriptor d) { return d->TexelSize == 16; }
HELPER bool hasRedWord(Descriptor d) {
  return (d->TexelSize == 4) & (d->ChannelOrder == CLK_R);
}

HELPER uint4 loadAnyTexel(ulong image, Shape shape, int3 at) {
  Descriptor d = (Descriptor)image;
  uint4 words = hasFourWords(d) ? TEXEL(uint4)
                : d->TexelSize == 4
                    ? (uint4)(TEXEL(uint), 0, 0, 0)
                    : loadWords(rowOf(d, at), at.x, d->TexelSize);
  return channelsToColor(unpackChannels(words, d->ChannelType), d->ChannelOrder,
                         isInteger(d->ChannelType) ? 1 : ONE_AS_FLOAT);
}

OUT_OF_LINE uint4 decodeTexel(ulong image, int x, int y, int z) {
  return loadAnyTexel(image, Volume, (int3)(x, y, z));
}

HELPER uint4 loadTexel(ulong image, Shape shape, int3 at, uint one) {
  Descriptor d = (Descriptor)image;
  if (hasFourWords(d))
    return TEXEL(uint4);
  if (hasRedWord(d))
    return (uint4)(TEXEL(uint), 0, 0, one);
  return decodeTexel(image, at.x, at.y, at.z);
}

OUT_OF_LINE void encodeTexel(ulong image, int x, int y, int z, uint4 color) {
  Descriptor d = (Descriptor)image;
  uint4 channels = colorToChannels(color, d->ChannelOrder);
  storeWords(rowOf(d, (int3)(x, y, z)), x, d->TexelSize,
             packChannels(channels, d->ChannelType));
}

// A write outside the image is dropped, as on GPUs.
HELPER void writeImage(ulong image, Shape shape, int3 at, uint4 color) {
  Descriptor d = (Descriptor)image;
  if (!isInside(image, shape, at, 3))
    return;
  if (hasFourWords(d))
    TEXEL(uint4) = color;
  else if (hasRedWord(d))
    TEXEL(uint) = color.x;
  else
    encodeTexel(image, at.x, at.y, at.z, color);
}
