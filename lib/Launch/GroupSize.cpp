// Work-items are vectorised along dimension 0, so a good group has long rows
// that are a multiple of the vector width. It should also be one of many, so
// that the threads finish together.

#include "Launch/GroupSize.h"

#include "Program/Device.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>

using namespace llvm;

namespace oclc {

uint64_t volume(const Size3 &Size) {
  uint64_t Product = 1;
  for (uint64_t Factor : Size)
    if (__builtin_mul_overflow(Product, Factor, &Product))
      Product = UINT64_MAX;
  return Product;
}

/// The work-items whose private memory fits in \p Bytes, in whole vectors.
static uint64_t itemsWithin(const KernelCode &Code, uint64_t Bytes) {
  if (Code.FixedPrivateSize > Bytes)
    return 0;
  if (Code.PrivateSizePerItem == 0)
    return UINT64_MAX;
  return alignDown((Bytes - Code.FixedPrivateSize) / Code.PrivateSizePerItem,
                   Code.VectorWidth);
}

uint64_t maxGroupSize(const KernelInfo &Kernel) {
  if (!Kernel.MayMeet || Kernel.PrivateMemorySize == 0)
    return device::MaxWorkGroupSize;
  uint64_t Fitting = device::MaxPrivateMemorySize / Kernel.PrivateMemorySize;
  return std::clamp<uint64_t>(alignDown(Fitting, Kernel.SubGroupSize), 1,
                              device::MaxWorkGroupSize);
}

/// The number of work-items to aim for: whole vectors, and at most \p Limit
/// unless one vector is more.
static uint64_t idealItems(const KernelCode &Code, const Size3 &Global,
                           unsigned Threads, uint64_t Limit) {
  // What a group keeps across barriers should stay in a core's own cache.
  constexpr uint64_t CachedBytes = 128 << 10;
  // Below this, starting a group is a noticeable part of a simple kernel.
  constexpr uint64_t EfficientItems = 256;
  uint64_t PerThread = volume(Global) / Threads;
  uint64_t Items =
      std::max(PerThread / 32, std::min(PerThread / 4, EfficientItems));
  Items = std::min(
      {Items, Limit, itemsWithin(Code, Code.FixedPrivateSize + CachedBytes)});
  return std::max<uint64_t>(alignDown(Items, Code.VectorWidth),
                            Code.VectorWidth);
}

/// The largest divisor of \p Number that is a multiple of \p Step and at most
/// \p Limit, or 0.
static uint64_t largestDivisor(uint64_t Number, uint64_t Limit, uint64_t Step) {
  if (Number % Step != 0)
    return 0;
  uint64_t Divisor = alignDown(std::min(Number, Limit), Step);
  while (Divisor != 0 && Number % Divisor != 0)
    Divisor -= Step;
  return Divisor;
}

/// In the dimensions of the kernel's code.
static Size3 chooseDivisors(const KernelInfo &Kernel, const KernelCode &Code,
                            const Size3 &Global, unsigned Threads) {
  uint64_t Width = Code.VectorWidth;
  // A kernel that indexes local memory has some GPU's limit in mind.
  uint64_t Items = std::min(
      idealItems(Code, Global, Threads, Kernel.hasLocalMemory() ? 256 : 1024),
      maxGroupSize(Kernel));

  Size3 Local = {largestDivisor(Global[0], Items, Width), 1, 1};
  if (Local[0] == 0)
    Local[0] = largestDivisor(Global[0], Items, 1);
  if (Local[0] < Width && !Kernel.NeedsUniformGroups)
    Local[0] = std::min(Global[0], Items);
  Items /= alignTo(Local[0], Width);
  for (int Dim = 1; Dim < 3 && Items > 1; ++Dim) {
    Local[Dim] = largestDivisor(Global[Dim], Items, 1);
    Items /= Local[Dim];
  }
  return Local;
}

Size3 chooseGroupSize(const KernelInfo &Kernel, const KernelCode &Code,
                      const Size3 &Global, unsigned Threads) {
  if (Kernel.RequiredGroupSize[0] != 0)
    return Kernel.RequiredGroupSize;
  if (Code.SwapsDimensions)
    return swapped(chooseDivisors(Kernel, Code, swapped(Global), Threads));
  return chooseDivisors(Kernel, Code, Global, Threads);
}

Size3 chooseFreeGroupSize(const KernelCode &Code, const Size3 &Global,
                          unsigned Threads) {
  constexpr uint64_t MaxItems = 8192;
  constexpr uint64_t TileWidth = 32;
  uint64_t Width = Code.VectorWidth;
  uint64_t Items = idealItems(Code, Global, Threads, MaxItems);
  // Cut a row into pieces of about the same length.
  uint64_t Longest = Code.PrefersTiles ? std::min(Items, TileWidth) : Items;
  uint64_t Piece = divideCeil(Global[0], divideCeil(Global[0], Longest));
  Size3 Local = {std::min(Global[0], alignTo(Piece, Width)), 1, 1};
  // A few long work-items are better off on several cores than in one vector.
  if (volume(Global) < Threads * Width)
    return {divideCeil(Global[0], Threads), 1, 1};
  Items /= alignTo(Local[0], Width);
  for (int Dim = 1; Dim < 3 && Items > 1; ++Dim) {
    Local[Dim] = std::min(Global[Dim], Items);
    Items /= Local[Dim];
  }
  return Local;
}

} // namespace oclc
