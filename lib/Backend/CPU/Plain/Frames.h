#ifndef OCLC_BACKEND_CPU_PLAIN_FRAMES_H
#define OCLC_BACKEND_CPU_PLAIN_FRAMES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Function.h"

namespace oclc {

struct FrameNeeds {
  uint64_t Size = 0;
  llvm::Align Alignment;
};

/// Moves the variables that must not stay on the thread's stack to fixed places
/// from Primitive::PrivateBase on. \p Tree is as callTree gives it. Returns
/// what each function needs there, with all that it calls.
llvm::DenseMap<const llvm::Function *, FrameNeeds>
placeFrames(llvm::ArrayRef<llvm::Function *> Tree);

} // namespace oclc

#endif
