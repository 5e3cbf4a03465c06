// How a function, with all that it calls, deals with other work-items.

#ifndef OCLC_BACKEND_CPU_ANALYSIS_EFFECTS_H
#define OCLC_BACKEND_CPU_ANALYSIS_EFFECTS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Function.h"

namespace oclc {

struct Effects {
  /// It has a barrier or a collective, of the work-group or of a sub-group.
  bool Meets : 1 = false;
  /// It has those of a sub-group, or asks for its size or a lane.
  bool UsesSubGroups : 1 = false;
  /// It adds floating-point numbers over the work-group, in some order.
  bool SumsGroup : 1 = false;
  bool UsesPrimitives : 1 = false;
  bool NamesLocalVariable : 1 = false;
  /// It uses what an atomic or volatile access reads, or has a fence. So it can
  /// notice what another work-item does meanwhile.
  bool Observes : 1 = false;
  /// It does so and has a loop.
  bool MayPoll : 1 = false;
  /// It has a fence, or an atomic access that is more than relaxed.
  bool Orders : 1 = false;
  /// Some such order holds only among the work-items of one thread.
  bool OrdersOwnThread : 1 = false;
};

class EffectAnalysis {
public:
  /// The answer is kept, so it does not follow later changes of \p F.
  Effects operator()(const llvm::Function &F);
  Effects operator()(const llvm::Instruction &I);

private:
  llvm::DenseMap<const llvm::Function *, Effects> Known;
};

/// \p Roots and the defined functions that they reach, callees first.
llvm::SmallVector<llvm::Function *>
callTree(llvm::ArrayRef<llvm::Function *> Roots);

/// The function that \p I calls, if it has a definition.
llvm::Function *definedCallee(const llvm::Instruction &I);

} // namespace oclc

#endif
