// The passes that both forms of a kernel share. They leave no types or calls
// particular to OpenCL. Each has a file of its own, which states its contract.

#ifndef OCLC_BACKEND_CPU_LOWER_LOWER_H
#define OCLC_BACKEND_CPU_LOWER_LOWER_H

#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Base/SIMDTarget.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace oclc {

struct KernelInfo;

/// Returns whether the module now calls builtins that it did not before.
bool replaceMissingInstructions(llvm::Module &M, const SIMDTarget &Target);

/// Defines the conversions that LLVM calls for any use of half, if there is one
/// and the processor lacks them. Returns whether it did; they call builtins.
bool addHalfRoutines(llvm::Module &M, const SIMDTarget &Target);

/// Decides once where a * b + c is fused.
void fixContraction(llvm::Function &F, const SIMDTarget &Target);

/// Returns the function that takes the place of \p F.
llvm::Function &lowerOpaqueTypes(llvm::Function &F);

/// What a kernel can find out about its work-group.
struct GroupUse {
  bool Any = false;
  bool SubGroups = false;
  /// Global or group ids of dimension 1 or 2. Local ones are no sign of rows,
  /// as every linear id is made from them.
  bool Rows = false;
  /// Which of its local ids a work-item asks for.
  bool LocalIds[3] = {};
  /// Work-group functions, which depend on the order of work-items.
  bool Collectives = false;
  /// As in Effects.
  bool SumsGroup = false;
  /// The lane form runs the whole group as one row.
  bool IsLinear = false;
};

/// Folds the sizes that reqd_work_group_size fixes.
void foldGroupSize(llvm::Function &F, const KernelInfo &Kernel);
/// \p AsWritten are the effects of \p F from before any optimisation.
GroupUse findGroupUse(llvm::Function &F, Effects AsWritten);
/// The lanes of a masked chunk: those of a sub-group if the kernel can tell.
/// Otherwise the lanes of one register, or \p Forced if that is fewer and not
/// 0.
unsigned narrowWidth(const KernelInfo &Kernel, const GroupUse &Use,
                     const SIMDTarget &Target, unsigned Forced);
void lowerWorkItems(llvm::Function &F, bool IsLinear, unsigned SubGroupSize);

/// Lowers the tests of where a generic pointer points.
void lowerPointerTests(llvm::Function &F);
void lowerPrintf(llvm::Function &F);

/// Gives each call its own copy of a struct that is passed by value.
void copyStructArguments(llvm::Function &F);
void forwardConstantCopies(llvm::Function &F);
/// Returns whether it made one, which leaves unreachable blocks.
bool makeSwitchTables(llvm::Function &F);
void expandMemoryIntrinsics(llvm::Function &F);
/// Drops what only gets in the way, and promises that programs break.
void dropHints(llvm::Function &F);
void dropRestrict(llvm::Function &F);

/// Makes the parameters that \p F and its callers pass stand for its queries.
/// Returns the function that takes its place, and those queries.
struct Query {
  Primitive Which;
  unsigned Dimension;
};
std::pair<llvm::Function *, llvm::SmallVector<Query>>
takeQueriesAsParameters(llvm::Function &F);

/// Copies the functions that \p Roots reach and \p IsCopied accepts, and makes
/// the roots, which have no callers, call those. Returns the copies, callees
/// first.
llvm::SmallVector<llvm::Function *>
copyCallees(llvm::ArrayRef<llvm::Function *> Roots,
            llvm::function_ref<bool(const llvm::Function &)> IsCopied);

} // namespace oclc

#endif
