// The entry point of the plain form.

#ifndef OCLC_BACKEND_CPU_PLAIN_PLAINENTRY_H
#define OCLC_BACKEND_CPU_PLAIN_PLAINENTRY_H

#include "Backend/CPU/Lower/KernelUnit.h"
#include "Backend/CPU/Plain/Frames.h"
#include "Backend/CPU/Plain/Stops.h"

namespace oclc {

struct PlainKernel {
  KernelUnit *Unit;
  /// A debugger may step through it.
  bool IsStepped;
  /// Absent if a work-item never stops.
  std::optional<ItemLayout> Items;
  FrameNeeds Frames;
  llvm::Align LocalAlignment;
  /// The parameters of the body that follow the kernel's arguments.
  llvm::SmallVector<Query> Queries;
};

/// Sets the unit's Entry and its private sizes. Returns the one call of its
/// body.
llvm::CallInst &buildPlainEntry(const PlainKernel &Kernel,
                                const CodeContext &Context);

} // namespace oclc

#endif
