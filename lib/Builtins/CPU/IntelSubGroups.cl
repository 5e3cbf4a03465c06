// cl_intel_subgroups, with its forms for char, short, long and local memory.

#include "Builtins/CPU/Descriptor.h"
#include "Builtins/Library/Groups.h"
#include "Builtins/Library/ImageTypes.h"

/// Defines a function that Clang's header may not declare.
#define DEFINE(R, Name, Parameters)                                            \
  BUILTIN R intel_sub_group_##Name Parameters;                                 \
  BUILTIN R intel_sub_group_##Name Parameters

HELPER uint myLane(void) { return __oclc_sub_group_lane(); }

// Two values make one row of twice the width, in which a work-item looks.
#define DEFINE_SHUFFLES(T, S, N)                                               \
  DEFINE(T, shuffle, (T x, uint lane)) {                                       \
    FOR_ELEMENTS(i, N) ELEMENT(x, N, i) = fromActive(ELEMENT(x, N, i), lane);  \
    return x;                                                                  \
  }                                                                            \
  DEFINE(T, shuffle_xor, (T x, uint mask)) {                                   \
    return intel_sub_group_shuffle(x, myLane() ^ mask);                        \
  }                                                                            \
  DEFINE(T, shuffle_down, (T first, T second, uint delta)) {                   \
    uint place = myLane() + delta, width = get_max_sub_group_size();           \
    uint lane = place < width ? place : place - width;                         \
    first = intel_sub_group_shuffle(first, lane);                              \
    second = intel_sub_group_shuffle(second, lane);                            \
    return place < width ? first : second;                                     \
  }                                                                            \
  DEFINE(T, shuffle_up, (T first, T second, uint delta)) {                     \
    return intel_sub_group_shuffle_down(first, second,                         \
                                        get_max_sub_group_size() - delta);     \
  }
FOR_EACH(NUMBERS, WIDTHS, DEFINE_SHUFFLES)

#define DEFINE_BROADCASTS(T, S, N)                                             \
  DEFINE(T, broadcast, (T x, uint lane)) { return sub_group_broadcast(x, lane); }
FOR_EACH(INTEGERS_8_AND_16, WIDTHS, DEFINE_BROADCASTS)

#define DEFINE_SAME(T, Name) DEFINE(T, Name, (T x)) { return sub_group_##Name(x); }
#define DEFINE_SCANS(T, S, N, Op)                                              \
  DEFINE_SAME(T, reduce_##Op)                                                  \
  DEFINE_SAME(T, scan_inclusive_##Op) DEFINE_SAME(T, scan_exclusive_##Op)
FOR_EACH(INTEGERS_8_AND_16, SCALAR, DEFINE_SCANS, add)
FOR_EACH(INTEGERS_8_AND_16, SCALAR, DEFINE_SCANS, min)
FOR_EACH(INTEGERS_8_AND_16, SCALAR, DEFINE_SCANS, max)

#define BLOCKS(S, ...) SCALAR(S, __VA_ARGS__) EVEN_VECTORS(S, __VA_ARGS__)
/// Expands M(T, S, N, the name's suffix, further arguments).
#define FOR_BLOCKS(M, ...)                                                     \
  BLOCKS(uchar, M, _uc, __VA_ARGS__)                                           \
  BLOCKS(ushort, M, _us, __VA_ARGS__)                                          \
  BLOCKS(uint, M, , __VA_ARGS__)                                               \
  BLOCKS(uint, M, _ui, __VA_ARGS__) BLOCKS(ulong, M, _ul, __VA_ARGS__)

#define IN_BLOCK(I) p[I * (size_t)get_max_sub_group_size() + myLane()]
#define DEFINE_MEMORY_BLOCKS(T, S, N, Suffix, Space)                           \
  DEFINE(T, block_read##Suffix##N, (const Space S *p)) {                       \
    T x;                                                                       \
    FOR_ELEMENTS(i, N) ELEMENT(x, N, i) = IN_BLOCK(i);                         \
    return x;                                                                  \
  }                                                                            \
  DEFINE(void, block_write##Suffix##N, (Space S *p, T x)) {                    \
    FOR_ELEMENTS(i, N) IN_BLOCK(i) = ELEMENT(x, N, i);                         \
  }
FOR_BLOCKS(DEFINE_MEMORY_BLOCKS, global)
FOR_BLOCKS(DEFINE_MEMORY_BLOCKS, local)

// In an image, x counts bytes. Outside it, a read repeats the four bytes at the
// edge, and a write is dropped.
HELPER uint readBytes(Descriptor d, int x, int y, int size) {
  int bytes = d->Width * d->TexelSize, last = max(bytes - 4, 0);
  int from = x < 0 ? x & 3 : x >= bytes ? last + (x & 3) : x;
  const global uchar *row = rowOf(d, (int3)(0, clamp(y, 0, d->Height - 1), 0));
  uint value = 0;
  for (int i = 0; i < size; ++i)
    value |= (uint)row[min(from + i, bytes - 1)] << 8 * i;
  return value;
}

HELPER ulong readBlock(ulong bits, int2 at, int row, int size) {
  Descriptor d = (Descriptor)bits;
  at += (int2)(myLane() * size, row);
  return upsample(size == 8 ? readBytes(d, at.x + 4, at.y, 4) : 0,
                  readBytes(d, at.x, at.y, min(size, 4)));
}

HELPER void writeBlock(ulong bits, int2 at, int row, int size, ulong value) {
  Descriptor d = (Descriptor)bits;
  at += (int2)(myLane() * size, row);
  global uchar *bytes = rowOf(d, (int3)(at, 0));
  for (int i = 0; i < size; ++i)
    if ((uint)(at.x + i) < d->Width * d->TexelSize && (uint)at.y < d->Height)
      bytes[at.x + i] = value >> 8 * i;
}

#define DEFINE_IMAGE_READS(T, S, N, Suffix, Access)                            \
  DEFINE(T, block_read##Suffix##N, (Access image2d_t image, int2 at)) {        \
    T x;                                                                       \
    FOR_ELEMENTS(i, N)                                                         \
    ELEMENT(x, N, i) = readBlock(__oclc_opaque_bits(image), at, i, sizeof(S)); \
    return x;                                                                  \
  }
#define DEFINE_IMAGE_WRITES(T, S, N, Suffix, Access)                           \
  DEFINE(void, block_write##Suffix##N, (Access image2d_t image, int2 at, T x)) { \
    FOR_ELEMENTS(i, N)                                                         \
    writeBlock(__oclc_opaque_bits(image), at, i, sizeof(S), ELEMENT(x, N, i)); \
  }
FOR_BLOCKS(DEFINE_IMAGE_READS, read_only)
FOR_BLOCKS(DEFINE_IMAGE_READS, read_write)
FOR_BLOCKS(DEFINE_IMAGE_WRITES, write_only)
FOR_BLOCKS(DEFINE_IMAGE_WRITES, read_write)
