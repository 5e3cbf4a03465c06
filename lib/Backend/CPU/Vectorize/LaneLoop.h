// A scalar loop over the active lanes, for what no SIMD instruction does.

#ifndef OCLC_BACKEND_CPU_VECTORIZE_LANELOOP_H
#define OCLC_BACKEND_CPU_VECTORIZE_LANELOOP_H

#include "Backend/CPU/Vectorize/Lanes.h"

namespace oclc {

/// Code that is emitted between construction and finish() runs once for each
/// active lane, in order. Values go in and out through the stack.
class LaneLoop {
public:
  /// If all lanes are active, the body may hold \p LanesAtOnce of them.
  explicit LaneLoop(Lanes &L, unsigned LanesAtOnce = 1);

  /// Goes on to the next of those lanes, if there is one.
  bool nextLane();

  /// The current lane, as an i64.
  llvm::Value *lane() const { return Lane; }
  /// The current lane of \p Wide, which was computed before the loop.
  llvm::Value *read(llvm::Value *Wide, llvm::Type *LaneType);
  /// Ends the loop. Returns \p Result, if any, for all lanes.
  llvm::Value *finish(llvm::Value *Result = nullptr);

private:
  using Slots = llvm::SmallVector<llvm::AllocaInst *, 2>;
  llvm::AllocaInst *newSlot(llvm::Type *LaneType);
  llvm::Value *laneAddress(llvm::AllocaInst *Slot, llvm::Type *LaneType);
  void write(llvm::Value *Result, Slots &Written);
  llvm::Value *collect(llvm::Type *LaneType,
                       llvm::ArrayRef<llvm::AllocaInst *> &Written);

  Lanes &L;
  llvm::IRBuilder<> Before;
  llvm::PHINode *Remaining;
  llvm::Value *Lane;
  unsigned LanesAtOnce;
  unsigned LanesEmitted = 1;
  Slots Live;
  llvm::SmallDenseMap<llvm::Value *, llvm::AllocaInst *, 4> Inputs;
};

using ScalarEmitter =
    llvm::function_ref<llvm::Value *(llvm::ArrayRef<llvm::Value *> Operands)>;

/// Runs \p I, or what \p Emit makes of its operands, in a LaneLoop.
llvm::Value *emitPerLane(Lanes &L, llvm::Instruction &I,
                         ScalarEmitter Emit = nullptr);

} // namespace oclc

#endif
