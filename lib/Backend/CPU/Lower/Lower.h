// The passes that bring a kernel to the form that the vectoriser takes: one
// function for one work-item, with no types or calls particular to OpenCL. Each
// has a file of its own, which states its contract.

#ifndef OCLC_BACKEND_CPU_LOWER_LOWER_H
#define OCLC_BACKEND_CPU_LOWER_LOWER_H

#include "Backend/CPU/SIMDTarget.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace oclc {

class PassRunner;
struct KernelInfo;

/// Returns whether the module now calls builtins that it did not before.
bool replaceMissingInstructions(llvm::Module &M, const SIMDTarget &Target);

/// Defines the conversions that LLVM calls for any use of half, if there is one
/// and the processor lacks them. Returns whether it did; they call builtins.
bool addHalfRoutines(llvm::Module &M, const SIMDTarget &Target);

void passVectorsAsElements(llvm::Module &M);

/// Returns the function that takes the place of \p F.
llvm::Function &lowerOpaqueTypes(llvm::Function &F);

/// What a kernel can find out about its work-group.
struct GroupUse {
  bool Any = false;
  bool SubGroups = false;
  /// Global or group ids of dimension 1 or 2. Local ones are no sign of rows,
  /// as
  /// every linear id is made from them.
  bool Rows = false;
  /// Which of its local ids a work-item asks for.
  bool LocalIds[3] = {};
  /// Work-group functions, which depend on the order of work-items.
  bool Collectives = false;
  /// As keepsVectorsWhole gives it.
  std::optional<unsigned> VectorBits;
};

/// Folds the sizes that reqd_work_group_size fixes.
void foldGroupSize(llvm::Function &F, const KernelInfo &Kernel);
GroupUse findGroupUse(llvm::Function &F);
void lowerWorkItems(llvm::Function &F, bool IsLinear, unsigned SubGroupSize);

void lowerCollectives(llvm::Function &F);
void lowerPrintf(llvm::Function &F);

/// Gives each work-item its own copy of a struct argument.
void copyStructArguments(llvm::Function &F);
void forwardConstantCopies(llvm::Function &F);
void expandMemoryIntrinsics(llvm::Function &F);
void narrowIntegers(llvm::Function &F);
/// Returns whether it unrolled any.
bool unrollSmallLoops(llvm::Function &F);

/// If short vectors are better not split into their elements, the bits that an
/// operation has on average.
std::optional<unsigned> keepsVectorsWhole(llvm::Function &F);

void skipIdleUpdates(llvm::Function &F);
/// Returns the arguments that the kernel only adds to.
std::vector<uint32_t> lowerCounters(llvm::Function &F);

// These two need the form that FlowTree needs. The first returns whether it
// changed the control flow.
bool unrollWalkingLoops(llvm::Function &F, unsigned Width);
void combineAccesses(llvm::Function &F, unsigned Width);

} // namespace oclc

#endif
