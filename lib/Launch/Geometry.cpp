#include "Launch/Geometry.h"

#include "Launch/Turns.h"
#include "llvm/Support/MathExtras.h"

#include <sched.h>

using namespace llvm;

namespace oclc {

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
