// From the user's name of a processor to what LLVM and the vectoriser need.

#ifndef OCLC_BACKEND_CPU_PROCESSOR_H
#define OCLC_BACKEND_CPU_PROCESSOR_H

#include "Backend/CPU/Base/SIMDTarget.h"
#include "Backend/CPU/CPUBackend.h"
#include "llvm/Target/TargetMachine.h"

namespace oclc {

struct Processor {
  std::unique_ptr<llvm::TargetMachine> createMachine(unsigned OptLevel) const;

  const llvm::Target *Backend;
  llvm::Triple System;
  /// As LLVM spells features.
  std::string Enabled;
  /// The machine has the baseline processor, and functions are tuned for this.
  std::string TuneFor;
  SIMDTarget SIMD;
  FeatureSet Features = 0;
};

llvm::Expected<Processor> findProcessor(const CPUOptions &Options);

} // namespace oclc

#endif
