// One call of a kernel, from its C arguments to the end of its work-items.

#ifndef OCLC_STANDALONE_CALL_H
#define OCLC_STANDALONE_CALL_H

#include "Program/KernelInfo.h"
#include "Program/LaunchABI.h"
#include "Standalone/oclc.h"

#include <atomic>

namespace oclc::standalone {

struct Form {
  KernelEntry *Entry = nullptr;
  /// As runAllGroups() keeps it.
  std::atomic<float> ItemTime = 0;
};

struct Kernel {
  KernelInfo Info;
  /// One for each of Info.Forms.
  std::vector<Form> Forms;
  bool FlushesDenormals = false;
};

/// \p Values has the address of each argument after the range.
int call(Kernel &Callee, const oclc_range *Range, const void *const *Values);

} // namespace oclc::standalone

#endif
