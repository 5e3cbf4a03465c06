#include "Launch/Geometry.h"

#include "Launch/Turns.h"
#include "llvm/Support/MathExtras.h"

#include <sched.h>

using namespace llvm;

namespace oclc {

RangeVerdict judgeRange(const NDRange &Range) {
  for (unsigned Dim = 0; Dim < 3; ++Dim)
    if (Range.Global[Dim] > SIZE_MAX - Range.Offset[Dim])
      return {RangeFault::OffsetOverflows, Dim};
  // Work-items and groups have linear IDs.
  if (volume(Range.Global) > INT64_MAX)
    return {RangeFault::TooManyItems};
  return {};
}

RangeVerdict judgeGroups(const KernelInfo &Kernel, const NDRange &Range) {
  bool HasRequired = Kernel.RequiredGroupSize[0] != 0;
  if (Range.isEmpty() || (!Range.Local && !HasRequired))
    return {};
  Size3 Local = Range.Local.value_or(Kernel.RequiredGroupSize);
  if (HasRequired && Local != Kernel.RequiredGroupSize)
    return {RangeFault::NotRequiredSize};
  if (std::ranges::max(Local) > device::MaxWorkGroupSize)
    return {RangeFault::SideTooLong};
  if (volume(Local) == 0 || volume(Local) > maxGroupSize(Kernel))
    return {RangeFault::GroupTooLarge};
  for (unsigned Dim = 0; Dim < 3 && Kernel.NeedsUniformGroups; ++Dim)
    if (Range.Global[Dim] % Local[Dim] != 0)
      return {RangeFault::Ragged, Dim};
  return {};
}

void addRangeFacts(LaunchFacts &Facts, const NDRange &Range, unsigned Threads) {
  // Programs that are written for CPUs launch a few groups of one for each
  // core.
  uint64_t FewItemsPerThread = Range.Local && volume(*Range.Local) == 1 ? 7 : 2;
  Facts.HasFewItems = volume(Range.Global) <= FewItemsPerThread * Threads;
  // Without a local size, a group may get rows wherever the range has them.
  const Size3 &Shape = Range.Local ? *Range.Local : Range.Global;
  Facts.HasOneRow = Shape[1] == 1 && Shape[2] == 1;
  auto Divides = [&](int Dim) { return Range.Global[Dim] % Shape[Dim] == 0; };
  if (Range.Local && Divides(0) && Divides(1) && Divides(2))
    Facts.LocalSize = Shape;
}

uint64_t addLocalMemory(Launch &Shared, uint64_t Size) {
  uint64_t Offset = Shared.PrivateOffset;
  Shared.PrivateOffset += alignTo(Size, LaunchAlignment);
  return Offset;
}

bool setRange(Launch &Shared, const KernelInfo &Kernel, const KernelCode &Code,
              NDRange Range, unsigned Threads, uint64_t PrivateLimit) {
  Size3 Local = {};
  if (!Code.IgnoresGroups)
    Local = Range.Local ? *Range.Local
                        : chooseGroupSize(Kernel, Code, Range.Global, Threads);
  if (Code.SwapsDimensions)
    for (Size3 *Sizes : {&Range.Offset, &Range.Global, &Local})
      *Sizes = swapped(*Sizes);
  if (Code.IgnoresGroups)
    Local = chooseFreeGroupSize(Code, Range.Global, Threads);
  Shared.WorkDim = Range.Dimensions;
  for (int Dim = 0; Dim < 3; ++Dim) {
    Shared.GlobalOffset[Dim] = Range.Offset[Dim];
    Shared.GlobalSize[Dim] = Range.Global[Dim];
    Shared.LocalSize[Dim] = Local[Dim];
    Shared.NumGroups[Dim] = divideCeil(Range.Global[Dim], Local[Dim]);
  }
  Shared.TakeTurns = takeTurns;
  Shared.Yield = sched_yield;
  uint64_t Private = Code.privateSize(Shared.LocalSize);
  Shared.ScratchSize = alignTo(Shared.PrivateOffset + Private, LaunchAlignment);
  // The first check shows that the sum has not overflowed.
  return std::max(Code.FixedPrivateSize, Code.PrivateSizePerItem) <=
             PrivateLimit &&
         Private <= PrivateLimit;
}

} // namespace oclc
