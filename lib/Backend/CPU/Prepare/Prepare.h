// The passes that bring the code of one work-item to the form in which it
// vectorises best. Each has a file of its own, which states its contract.

#ifndef OCLC_BACKEND_CPU_PREPARE_PREPARE_H
#define OCLC_BACKEND_CPU_PREPARE_PREPARE_H

#include "Backend/CPU/Base/SIMDTarget.h"
#include "Backend/CPU/Base/Shortcuts.h"
#include "llvm/IR/Module.h"

#include <optional>
#include <vector>

namespace oclc {

class PassRunner;
class ShapeAnalysis;
struct KernelInfo;

/// \p F must be called directly, and by nothing else. Returns the function that
/// takes its place.
llvm::Function &passVectorsAsElements(llvm::Function &F);
void shareCopies(llvm::Function &F);
void lowerCollectives(llvm::Function &F);
void joinCases(llvm::Function &F);
void maskRemainders(llvm::Function &F);
void narrowIntegers(llvm::Function &F);
/// Leaves no allocas but arrays that are indexed at run time, or passed on.
void promoteArrays(llvm::Function &F, PassRunner &Passes);
/// Returns whether it unrolled any.
bool unrollSmallLoops(llvm::Function &F);

/// If short vectors are better not split into their elements, the bits that an
/// operation has on average.
std::optional<unsigned> keepsVectorsWhole(llvm::Function &F,
                                          const SIMDTarget &Target);

/// Returns whether it split any. With \p Lanes, it leaves arrays that they
/// mostly access out of order.
bool splitLocalArrays(llvm::Function &F, bool SplitsVectors,
                      const ShapeAnalysis *Lanes, Shortcuts &Allowed);
/// Returns whether it transposed any.
bool transposeLocalArrays(llvm::Function &F, const KernelInfo &Kernel,
                          bool IsLinear, const ShapeAnalysis &Lanes,
                          Shortcuts &Allowed);
void skipIdleUpdates(llvm::Function &F, Shortcuts &Allowed);
/// Returns the arguments that the kernel only adds to.
std::vector<uint32_t> lowerCounters(llvm::Function &F, Shortcuts &Allowed);

/// Brings \p F to the form that FlowTree needs.
void normalizeControlFlow(llvm::Function &F, PassRunner &Passes);
/// Runs the last three passes below, and keeps that form.
void makeAddressesRegular(llvm::Function &F, unsigned Width, Shortcuts &Allowed,
                          PassRunner &Passes);

// These need the form that FlowTree needs. The first three return whether they
// changed anything, and may leave that form.
bool flattenChoices(llvm::Function &F, unsigned Width);
bool makeAddressesDirect(llvm::Function &F, unsigned Width);
bool unrollWalkingLoops(llvm::Function &F, unsigned Width, Shortcuts &Allowed);
void combineAccesses(llvm::Function &F, unsigned Width, Shortcuts &Allowed);

} // namespace oclc

#endif
