// What can be said of a function and all that it calls before any builtin is
// linked or any pass has run.

#ifndef OCLC_BACKEND_CPU_ANALYSIS_OUTLINE_H
#define OCLC_BACKEND_CPU_ANALYSIS_OUTLINE_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Function.h"

namespace oclc {

struct Outline {
  /// In instructions, if every call were inlined.
  uint64_t InlinedSize = 0;
  /// The bytes of arrays and structs, along the chain of calls that has most.
  uint64_t PrivateSize = 0;
  /// It calls a barrier or a function of a work-group or sub-group.
  bool MayMeet = false;
};

class Outlines {
public:
  Outline operator()(const llvm::Function &F);

private:
  llvm::DenseMap<const llvm::Function *, Outline> Known;
};

} // namespace oclc

#endif
