// Runs LLVM's passes and ours, with the analysis managers set up once.

#ifndef OCLC_BACKEND_PASSES_PASSRUNNER_H
#define OCLC_BACKEND_PASSES_PASSRUNNER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/IR/PassManager.h"

#include <memory>
#include <source_location>

namespace llvm {
class PassBuilder;
class TargetMachine;
} // namespace llvm

namespace oclc {

/// Runs LLVM's verifier if OCLC_VERIFY is 1, as it is in the tests. Invalid IR
/// is an internal error that names the caller.
void verifyIfAsked(
    const llvm::Function &F,
    std::source_location Caller = std::source_location::current());
void verifyIfAsked(const llvm::Module &M, std::source_location Caller =
                                              std::source_location::current());

/// A function that is verified at the end of the statement that names it, so
/// `pass(Verified(F))` checks what the pass leaves.
class Verified {
public:
  explicit Verified(llvm::Function &F, std::source_location Caller =
                                           std::source_location::current())
      : F(F), Caller(Caller) {}
  ~Verified() { verifyIfAsked(F, Caller); }
  operator llvm::Function &() const { return F; }

private:
  llvm::Function &F;
  std::source_location Caller;
};

/// Analyses are dropped after each run, so the IR may be changed freely in
/// between. No function is taken for one of the C library, whatever its name.
class PassRunner {
public:
  /// Without \p Target, passes use LLVM's target-neutral costs.
  explicit PassRunner(llvm::TargetMachine *Target = nullptr);
  ~PassRunner();

  void run(llvm::Module &M, llvm::ModulePassManager &Passes);
  void run(llvm::Function &F, llvm::FunctionPassManager &Passes);

  /// Runs a fixed \p Pipeline, written as for `opt -passes=`.
  void run(llvm::Module &M, llvm::StringRef Pipeline);
  void run(llvm::Function &F, llvm::StringRef Pipeline);

  llvm::PassBuilder &builder();

private:
  struct Managers;
  std::unique_ptr<Managers> State;
};

} // namespace oclc

#endif
