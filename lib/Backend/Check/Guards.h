// Decides whether an access is made:
//
//   verdict = p is inside, aligned, unwatched and free of races
//                 ? Allowed : thread->Read(...)

#ifndef OCLC_BACKEND_CHECK_GUARDS_H
#define OCLC_BACKEND_CHECK_GUARDS_H

#include "Backend/Check/Shadows.h"
#include "Backend/Check/Stamps.h"

namespace oclc::check {

struct Access {
  llvm::Value *Pointer;
  llvm::Value *Size;
  llvm::Align Alignment;
  SiteKind Kind;
  /// What is written or expected, or its address if IsCopy.
  llvm::Value *Source = nullptr;
  bool IsCopy = false;
  bool IsNarrow = false;
  bool IsAsync = false;
};

/// What \p I reads and then what it writes, or the one access of an atomic.
llvm::SmallVector<Access, 2> accessesOf(llvm::Instruction &I);

/// For all accesses, before the first is judged.
void noteUse(Emitter &E, Origins &Pointers, const Access &A);

class Guard {
public:
  /// Emits the verdict at the builder.
  Guard(Emitter &E, Origins &Pointers, Shadows &Bits, const Access &A);

  /// Emits what follows the access where it is made.
  void finish();

  /// As Thread::Read gives it.
  llvm::Value *Verdict;

private:
  llvm::Value *fits(llvm::Value *Tag);
  llvm::Value *isUsual();
  llvm::Value *site();
  llvm::Value *ask();
  void checkMembers();

  Emitter &E;
  llvm::IRBuilder<> &B;
  Origins &Pointers;
  const Access A;
  llvm::Value *Site = nullptr;
  llvm::Value *IsUsual;
  /// Only for a plain write that leaves its own stamp.
  std::optional<Stamps> Written;
};

} // namespace oclc::check

#endif
