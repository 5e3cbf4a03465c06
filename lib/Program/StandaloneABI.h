// What a standalone object tells its support code, lib/Standalone, when it is
// loaded. Both come from the same release of oclc, so neither form is stable.

#ifndef OCLC_PROGRAM_STANDALONEABI_H
#define OCLC_PROGRAM_STANDALONEABI_H

#include "Program/Features.h"
#include "Program/KernelEncoding.h"

namespace oclc {

/// The code for one processor. An object has an encoded list of these, and a
/// table of functions with this for each: a constructor or null, a destructor
/// or null, and the KernelEntry of each form of each kernel.
struct StandaloneVersion {
  FeatureSet Features = 0;
  bool FlushesDenormals = false;
  std::vector<KernelInfo> Kernels;
};

template <class Coder> void members(Coder &C, StandaloneVersion &V) {
  C(V.Features, V.FlushesDenormals, V.Kernels);
}

} // namespace oclc

#endif
