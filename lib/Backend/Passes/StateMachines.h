#ifndef OCLC_BACKEND_PASSES_STATEMACHINES_H
#define OCLC_BACKEND_PASSES_STATEMACHINES_H

namespace llvm {
class Function;
} // namespace llvm

namespace oclc {

/// Turns each tangle of very many `goto`s in \p F into one loop. All blocks
/// must be reachable. Run it before variables are promoted: each phi becomes a
/// variable, and later a phi with a value for each state.
void loopStateMachines(llvm::Function &F);

} // namespace oclc

#endif
