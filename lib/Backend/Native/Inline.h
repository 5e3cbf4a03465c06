// Which calls stay calls. The library's `noinline` functions always do, unless
// they take an image or a sampler.

#ifndef OCLC_BACKEND_NATIVE_INLINE_H
#define OCLC_BACKEND_NATIVE_INLINE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace oclc {

class PassRunner;

/// Marks the program's own functions. Run it before linking builtins.
void allowInlining(llvm::Module &M);
/// Whether \p F is the program's own, and not the library's.
bool isFromProgram(const llvm::Function &F);
void markFromProgram(llvm::Function &F);
/// Whether the program has marked \p F as `noinline`.
bool prefersCall(const llvm::Function &F);

enum class Inlining {
  /// Only what the target needs.
  Required,
  /// Also all but `noinline` functions, while that makes a caller grow by no
  /// more than a fixed amount.
  WherePays,
  Everything,
};

struct InlinePolicy {
  Inlining Extent = Inlining::Everything;
  /// Whether the target cannot call this function. That must then hold of its
  /// callers too, or they must be able to take its place.
  llvm::function_ref<bool(const llvm::Function &)> IsRequired = nullptr;
};

/// Inlines into \p Roots, and into the functions that they go on to call.
/// Erases the functions that lose their last call.
llvm::Error inlineCalls(llvm::ArrayRef<llvm::Function *> Roots,
                        PassRunner &Passes, InlinePolicy Policy = {});

} // namespace oclc

#endif
