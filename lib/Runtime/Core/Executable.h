// A built program: its kernels, and what it takes to make more code for them.

#ifndef OCLC_RUNTIME_CORE_EXECUTABLE_H
#define OCLC_RUNTIME_CORE_EXECUTABLE_H

#include "Program/BuildProtocol.h"
#include "Program/CheckABI.h"
#include "Program/ProgramBinary.h"
#include "Runtime/Core/LoadedKernel.h"

namespace oclc::runtime {

class Executable {
public:
  /// \p Origin would build the binary whose \p Code this is again, if any
  /// may. Each load has its own program-scope variables.
  static llvm::Expected<std::shared_ptr<const Executable>>
  load(NativeCode Code, std::optional<BuildRequest> Origin,
       bool FlushesDenormals);

  /// Builds the program again, with other native code.
  llvm::Expected<std::string> order(CodeOrder Code,
                                    bool OnlyFromCache = false) const;
  /// The binary for a host that asks for it. It does not change.
  llvm::Expected<llvm::StringRef> wholeBinary() const;
  bool mayOrder() const { return Origin.has_value(); }
  bool isChecked() const { return !Checks.Kernels.empty(); }

  std::deque<LoadedKernel> Kernels;
  /// Those that only kernels can enqueue.
  std::deque<LoadedKernel> Blocks;
  uint64_t GlobalVariableSize = 0;
  bool FlushesDenormals = false;
  bool IsDeferred = false;

private:
  llvm::Error addStoredForms(NativeCode &Code) const;

  std::optional<BuildRequest> Origin;
  check::ProgramTable Checks;
  mutable std::mutex Lock;
  mutable std::string Whole;
};

} // namespace oclc::runtime

#endif
