// What --report says of one kernel for a CPU.

#ifndef OCLC_BACKEND_CPU_REPORT_KERNELREPORT_H
#define OCLC_BACKEND_CPU_REPORT_KERNELREPORT_H

#include "Backend/Passes/Diagnostic.h"

#include <vector>

namespace oclc {

struct Remark {
  /// A name that programs can rely on, such as "gather".
  llvm::StringRef Kind;
  std::string Cause;
  std::string Advice;
  SourceLocation Where;
  /// Its estimated part of the kernel's time, from 0 to 1.
  double Share = 0;
};

struct KernelReport {
  std::string Name;
  bool IsPlain = false;
  /// Of the region that takes the most time.
  unsigned VectorWidth = 1;
  size_t Regions = 1;
  size_t ScalarRegions = 0;
  uint64_t LocalMemory = 0;
  // For each work-item.
  uint64_t PrivateArrays = 0;
  uint64_t KeptAcrossBarriers = 0;
  std::vector<llvm::StringRef> Shortcuts;
  /// The costliest first.
  std::vector<Remark> Remarks;
};

} // namespace oclc

#endif
