// Folds what is known of a launch into its kernel. Each function notes in the
// kernel's Code.Assumes what it has used, and uses only what helps, as a launch
// that differs needs another form.

#ifndef OCLC_BACKEND_CPU_LOWER_KNOWNLAUNCH_H
#define OCLC_BACKEND_CPU_LOWER_KNOWNLAUNCH_H

#include "Backend/CPU/Lower/KernelUnit.h"

namespace oclc {

using NumberList = llvm::SmallVector<std::pair<llvm::Value *, uint64_t>>;

/// The integers in the arguments, each with its offset in the argument block.
NumberList argumentNumbers(KernelUnit &Kernel);

void assumeArguments(KernelUnit &Kernel, const CodeContext &Context);
void assumeLocalSize(KernelUnit &Kernel, const CodeContext &Context);
/// Whether the body still does, after that.
bool usesLocalMemory(const KernelUnit &Kernel);

/// Needs the ids of the lane form, and rotated loops.
void dropCoveredLoops(KernelUnit &Kernel, const CodeContext &Context);

/// Tells LLVM's alias analysis which accesses cannot meet.
void separateMemory(KernelUnit &Kernel, const LaunchFacts &Facts);

/// Gives each image of a known format its own copy of the library's functions.
void assumeImageFormats(KernelUnit &Kernel, const CodeContext &Context);

/// Visits each image or sampler argument of \p Kind that \p Facts describe.
template <class Visitor>
void forEachHandle(KernelUnit &Kernel, const LaunchFacts &Facts,
                   ArgumentKind Kind, Visitor Visit) {
  size_t Index = 0;
  for (auto [Described, Parameter] :
       zip(Kernel.Info.Arguments, Kernel.Body->args())) {
    if ((Described.Kind != ArgumentKind::Image &&
         Described.Kind != ArgumentKind::Sampler) ||
        Index == Facts.Handles.size())
      continue;
    uint32_t Handle = Facts.Handles[Index++];
    if (Described.Kind != Kind || Handle == 0 || Parameter.use_empty() ||
        !Kernel.Allowed.take(Shortcut::KnownLaunch))
      continue;
    Kernel.Code.Assumes.Handles[Index - 1] = Handle;
    Visit(Parameter, Handle);
  }
}

} // namespace oclc

#endif
