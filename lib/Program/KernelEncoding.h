// How program binaries and standalone objects store the description of a
// kernel.

#ifndef OCLC_PROGRAM_KERNELENCODING_H
#define OCLC_PROGRAM_KERNELENCODING_H

#include "Program/KernelInfo.h"
#include "Program/Serialization.h"

namespace oclc {

template <class Coder> void members(Coder &C, KernelArgument &A) {
  C(A.Name, A.TypeName, A.Kind, A.Space, A.Access, A.IsConst, A.IsRestrict,
    A.IsVolatile, A.Offset, A.Size, A.Alignment);
}

template <class Coder> void members(Coder &C, KernelCode &K) {
  C(K.Symbol, K.IsPlain, K.Assumes, K.Waits, K.MaxSteps, K.VectorWidth,
    K.IgnoresGroups, K.SwapsDimensions, K.PrefersTiles, K.Counters,
    K.FixedPrivateSize, K.PrivateSizePerItem);
}

template <class Coder> void members(Coder &C, KernelInfo &K) {
  C(K.Name, K.Arguments, K.ArgumentBlockSize, K.Attributes, K.RequiredGroupSize,
    K.NeedsUniformGroups, K.LocalMemorySize, K.RequiredSubGroupSize,
    K.SubGroupSize, K.PrivateMemorySize, K.MayMeet, K.Forms);
}

} // namespace oclc

#endif
