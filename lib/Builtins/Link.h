// Linking a program with the builtin library.

#ifndef OCLC_BUILTINS_LINK_H
#define OCLC_BUILTINS_LINK_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace oclc {

enum class BuiltinTarget { CPU, NVIDIA, AMD };

/// The module flag that is 1 for --builtins=libclc.
inline constexpr char LibclcFlag[] = "oclc.libclc";

/// Gives \p M an internal definition of each builtin that it uses. A call with
/// the flags of -cl-fast-relaxed-math gets the overload `__oclc_relaxed_<name>`
/// if there is one, and pow with a small, constant integer `__oclc_whole_pow`.
///
/// What stays undefined is for the back end to lower: LLVM's intrinsics, the
/// functions of Primitives.h, `printf` and `__translate_sampler_initializer`.
/// Any other use of an undefined symbol is an error that names it.
llvm::Error linkBuiltins(llvm::Module &M, BuiltinTarget Target);

/// How the symbols of Builtins/Routines begin.
inline constexpr llvm::StringLiteral RoutinePrefix = "__oclc_routine_";

/// Whether every target has a definition of \p Symbol.
bool hasBuiltin(llvm::StringRef Symbol);

/// Gives \p M an external definition of each routine that it uses, and of
/// nothing else, so that it still suits every target.
llvm::Error linkRoutines(llvm::Module &M);

} // namespace oclc

#endif
