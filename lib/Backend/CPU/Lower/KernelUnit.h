// One kernel on its way through the back end, and the steps that come before
// the choice of its form.

#ifndef OCLC_BACKEND_CPU_LOWER_KERNELUNIT_H
#define OCLC_BACKEND_CPU_LOWER_KERNELUNIT_H

#include "Backend/CPU/Base/Shortcuts.h"
#include "Backend/CPU/Lower/Lower.h"
#include "Backend/Passes/PassRunner.h"
#include "Program/KernelInfo.h"

namespace oclc {

/// What all kernels of a module are compiled with.
struct CodeContext {
  const SIMDTarget &Target;
  PassRunner &Passes;
  bool Optimizes = true;
  /// Variables must stay in memory, for a debugger.
  bool KeepsVariables = false;
  /// Work-items in one SIMD step, or 0 to choose.
  unsigned ForcedWidth = 0;
  /// What a kernel may assume. It notes what it does in KernelCode::Assumes.
  LaunchFacts Facts;
  bool TakesAllNumbers = false;
};

struct KernelUnit {
  /// A local size that the form assumes counts as required.
  KernelInfo Info;
  /// The code of one work-item, until a form consumes it.
  llvm::Function *Body;
  Shortcuts Allowed;
  KernelCode Code;
  /// From before any optimisation.
  Effects AsWritten;
  /// It runs as a single work-item, outside any launch.
  bool IsAlone = false;
  GroupUse Use;
  llvm::Function *Entry = nullptr;
  size_t RegionCount = 1;
};

/// Folds what the library leaves open until it is inlined.
void simplify(llvm::Function &F, const CodeContext &Context);

/// Simplifies the kernel, and finds all that does not depend on its form. Sets
/// Code.IsPlain unless it may run in lanes.
void analyseKernel(KernelUnit &Kernel, const CodeContext &Context);

} // namespace oclc

#endif
