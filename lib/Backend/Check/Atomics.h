// What atomics and fences do, whether they are builtins or instructions. The
// builtins stay calls, as the library strengthens their orders and scopes.

#ifndef OCLC_BACKEND_CHECK_ATOMICS_H
#define OCLC_BACKEND_CHECK_ATOMICS_H

#include "Backend/Check/Emitter.h"

namespace oclc::check {

struct Atomic {
  SiteKind Kind;
  llvm::Value *Pointer;
  llvm::Type *Object;
  llvm::Value *Order;
  llvm::Value *Scope;
  /// What it stores or combines with the object, if anything.
  llvm::Value *Operand = nullptr;
  /// Of a CompareExchange.
  llvm::Value *Expected = nullptr;
  /// What it stores depends on what was there.
  bool Updates = false;

  bool isNarrow() const;
};

std::optional<Atomic> describeAtomic(llvm::Instruction &I);

/// Reports fences, and gives each compare-exchange a variable of its own for
/// the expected value, so that the program's is accessed in plain sight. Sets
/// KernelTable::Orders.
void prepareAtomics(Emitter &E);
/// Reports a fence, at the builder.
void emitFence(Emitter &E, llvm::Value *Flags, llvm::Value *Order,
               llvm::Value *Scope);

/// A release is reported before it can be seen, and an acquire after it is
/// made. So the runtime knows of all that the kernel may rely on.
void orderBefore(Emitter &E, const Atomic &Described);
void orderAfter(Emitter &E, const Atomic &Described);

} // namespace oclc::check

#endif
