// An address as a base, multiples of values, and a constant. If two accesses
// that both happen have the same base and terms, their distance is that of
// their constants.

#ifndef OCLC_BACKEND_CPU_ANALYSIS_LINEARADDRESS_H
#define OCLC_BACKEND_CPU_ANALYSIS_LINEARADDRESS_H

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

namespace llvm {
class Instruction;
class Value;
} // namespace llvm

namespace oclc {

struct LinearAddress {
  explicit LinearAddress(const llvm::Value &Pointer);

  bool isComparable(const LinearAddress &Other) const {
    return Base == Other.Base &&
           std::is_permutation(Terms.begin(), Terms.end(), Other.Terms.begin(),
                               Other.Terms.end());
  }

  const llvm::Value *Base;
  /// The bytes for each unit of a value.
  llvm::SmallMapVector<const llvm::Value *, uint64_t, 4> Terms;
  uint64_t Offset = 0;
};

/// Whether their address spaces alone keep two loads or stores apart.
bool haveSeparateSpaces(const llvm::Instruction &Left,
                        const llvm::Instruction &Right);

/// Whether the load or store \p Access may not move past \p I, judging by
/// address spaces and by the arguments that they go through. \p AreDisjoint
/// says that no two of those overlap.
bool mayConflict(const llvm::Instruction &I, const llvm::Instruction &Access,
                 bool AreDisjoint);

} // namespace oclc

#endif
