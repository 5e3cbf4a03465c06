// A program's native code, loaded into this process.

#ifndef OCLC_RUNTIME_CORE_EXECUTABLE_H
#define OCLC_RUNTIME_CORE_EXECUTABLE_H

#include "Program/LaunchABI.h"
#include "Program/ProgramBinary.h"
#include "Runtime/Core/File.h"

#include <atomic>
#include <deque>
#include <memory>

namespace oclc::runtime {

struct LoadedForm {
  KernelCode Code;
  KernelEntry *Entry;
  /// What a work-item has cost in recent launches, in nanoseconds; 0 at first.
  mutable std::atomic<float> ItemTime = 0;
};

struct LoadedKernel {
  KernelInfo Info;
  /// In the order of KernelInfo::Forms.
  std::deque<LoadedForm> Forms;
  bool FlushesDenormals;

  /// The form by which the limits of a launch are judged.
  const KernelCode &usual() const { return Forms.front().Code; }
};

class Executable {
public:
  /// Each load has its own program-scope variables.
  static llvm::Expected<std::shared_ptr<const Executable>>
  load(NativeCode Code, bool FlushesDenormals);
  ~Executable();

  std::deque<LoadedKernel> Kernels;
  uint64_t GlobalVariableSize = 0;

private:
  void *Library = nullptr;
  /// Open only for a debugger, which reads the symbols from it.
  File Image;
};

} // namespace oclc::runtime

#endif
