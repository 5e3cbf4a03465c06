// Other compilers break rules of the validator in ways that leave one meaning,
// and drivers run their modules. These steps come before validation, so they
// trust no operand; what they cannot make sense of stays for it to refuse.

#ifndef OCLC_FRONTEND_SPIRV_REPAIR_H
#define OCLC_FRONTEND_SPIRV_REPAIR_H

#include "Frontend/SPIRV/ParsedModule.h"
#include "llvm/ADT/DenseSet.h"

namespace oclc::spirv {

/// A module that has not been validated.
struct Draft {
  /// Removes the instructions for which \p IsUnwanted holds. Their names and
  /// decorations go with them.
  void remove(llvm::function_ref<bool(const ParsedInstruction &)> IsUnwanted);
  Words keep(Words Operands) { return Operands.copy(Storage); }

  std::vector<ParsedInstruction> &Instructions;
  llvm::BumpPtrAllocator &Storage;
  unsigned MinorVersion;
};

/// Any word may be looked up, also the two that a map of 32-bit keys reserves.
template <typename T> using WordMap = llvm::DenseMap<uint64_t, T>;
using WordSet = llvm::DenseSet<uint64_t>;

/// Removes debug information, and all that only advises an optimiser.
void dropHints(Draft &Module);

/// Orders the blocks of each function, and completes the lists of variables
/// that entry points have.
void repairLayout(Draft &Module);

/// Whether it declares an event, a queue or a reservation.
bool isHandleType(spv::Op Op);

/// Leaves one declaration of each such type, and makes their nulls constants.
void repairHandles(Draft &Module);

/// The words that the validator is to judge. They differ from \p Module where
/// the reader accepts more types than the validator does, and checks them.
std::vector<uint32_t> wordsToValidate(const Draft &Module, Words Header);

} // namespace oclc::spirv

#endif
