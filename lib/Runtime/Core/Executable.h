// A built program: its kernels, and the forms that each has so far. A binary
// that is whole brings all that it needs. Otherwise a launch that finds no form
// for itself orders one from the program's bitcode.

#ifndef OCLC_RUNTIME_CORE_EXECUTABLE_H
#define OCLC_RUNTIME_CORE_EXECUTABLE_H

#include "Program/BuildProtocol.h"
#include "Program/CheckABI.h"
#include "Program/ProgramBinary.h"
#include "Runtime/Core/Library.h"

#include <atomic>
#include <deque>

namespace oclc::runtime {

class Executable;

struct LoadedForm {
  KernelCode Code;
  std::shared_ptr<Library> Home;
  /// Of the KernelEntry, from Mapping::base().
  ptrdiff_t EntryOffset = 0;
  /// What a work-item has cost in recent launches, in nanoseconds; 0 at first.
  mutable std::atomic<float> ItemTime = 0;
  std::atomic<const LoadedForm *> Next = nullptr;
};

class LoadedKernel {
public:
  LoadedKernel(const Executable &Program, KernelInfo Info)
      : Program(Program), Info(std::move(Info)) {}

  /// The first form that is right for such a launch, or null. It never waits.
  const LoadedForm *find(const LaunchFacts &Facts) const;
  /// The same, but it has the compiler make a form if there is none.
  llvm::Expected<const LoadedForm *> obtain(LaunchFacts Facts) const;
  llvm::Error add(KernelCode Code, const std::shared_ptr<Library> &Home) const;

  const Executable &Program;
  /// Without its Forms.
  const KernelInfo Info;
  /// Null unless its code is instrumented.
  const check::KernelTable *Checks = nullptr;
  /// Whether a thread has been started to call obtain().
  mutable std::atomic<bool> IsOrdering = false;

private:
  /// Held while a form is compiled.
  mutable std::mutex Lock;
  mutable std::deque<LoadedForm> Forms;
  mutable std::atomic<const LoadedForm *> First = nullptr;
};

class Executable {
public:
  /// \p Origin would build the binary whose \p Code this is again. Each load
  /// has its own program-scope variables.
  static llvm::Expected<std::shared_ptr<const Executable>>
  load(NativeCode Code, BuildRequest Origin, bool FlushesDenormals);

  /// Builds the program again, with other native code.
  llvm::Expected<std::string> order(CodeOrder Code) const;
  /// The binary for a host that asks for it. It does not change.
  llvm::Expected<llvm::StringRef> wholeBinary() const;
  bool isChecked() const { return !Checks.Kernels.empty(); }

  std::deque<LoadedKernel> Kernels;
  /// Those that only kernels can enqueue.
  std::deque<LoadedKernel> Blocks;
  uint64_t GlobalVariableSize = 0;
  bool FlushesDenormals = false;
  bool IsDeferred = false;

private:
  BuildRequest Origin;
  check::ProgramTable Checks;
  mutable std::mutex Lock;
  mutable std::string Whole;
};

} // namespace oclc::runtime

#endif
