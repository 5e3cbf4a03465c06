// Makes each kernel one function in which every access is visible, without
// losing a fault as an optimisation would. Only a function whose copies would
// be large stays a call, so that code grows in proportion to the source.

#ifndef OCLC_BACKEND_CHECK_FLATTEN_H
#define OCLC_BACKEND_CHECK_FLATTEN_H

#include "llvm/IR/Instructions.h"
#include "llvm/Support/Error.h"

namespace oclc::check {

/// Metadata that flattening leaves.
namespace note {
/// On an alloca, and on the `freeze poison` that is the first value of a
/// promoted variable: the variable's name.
inline constexpr llvm::StringLiteral Name = "oclc.check.name";
/// On the address of an element of an array that is a member of a struct.
inline constexpr llvm::StringLiteral Member = "oclc.check.member";
/// On an access of an async copy.
inline constexpr llvm::StringLiteral Async = "oclc.check.async";
} // namespace note

/// Inlines the program's own functions, and promotes the variables whose
/// address is not taken. The life of any other starts at a lifetime.start.
llvm::Error inlineProgram(llvm::Module &M);

/// Inlines the builtins that access memory through a pointer, but for atomics.
llvm::Error inlineMemoryBuiltins(llvm::Module &M);

/// Names the variables of \p F, and starts their lives.
void describeVariables(llvm::Function &F);

bool staysCall(const llvm::Function &F);
/// The function that \p I calls, if it stays a call.
llvm::Function *keptCallee(const llvm::Instruction &I);
/// What the calls pass for a parameter of such a function, or what the function
/// returns to a call. Empty for any other value.
llvm::SmallVector<llvm::Value *> acrossCalls(llvm::Value &V);

/// Makes \p F access only the elements of shared vectors that its source names.
void narrowToElements(llvm::Function &F);

/// The name of the builtin that \p I calls, or an empty string.
llvm::StringRef builtinOf(const llvm::Instruction &I);

/// Empty for a temporary.
llvm::StringRef variableName(const llvm::Instruction &I);

/// Whether \p V is what a variable holds before it is first assigned.
bool isUnassigned(const llvm::Value &V);

} // namespace oclc::check

#endif
