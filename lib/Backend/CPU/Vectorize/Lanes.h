// The state of vectorising one function: what each scalar value has become, and
// which lanes are active.
//
// A varying T is a <Width x T>. A varying <N x T> is a <Width * N x T> with
// each lane's elements together, as in memory. A varying aggregate is an
// aggregate of those. Any other value is kept as its lane 0.
//
// Only plain arithmetic ever runs while no lane is active.

#ifndef OCLC_BACKEND_CPU_VECTORIZE_LANES_H
#define OCLC_BACKEND_CPU_VECTORIZE_LANES_H

#include "Backend/CPU/Analysis/ShapeAnalysis.h"
#include "Backend/CPU/Base/Types.h"
#include "Backend/CPU/Vectorize/Vectorizer.h"

namespace oclc {

llvm::Type *wideType(llvm::Type *T, unsigned Width);

class Lanes {
public:
  Lanes(Vectorizer &Owner, llvm::IRBuilderBase &B, const ShapeAnalysis &Shapes);

  Vectorizer &Owner;
  llvm::IRBuilderBase &B;
  const ShapeAnalysis &Shapes;
  const SIMDTarget &Target;
  const unsigned Width;
  /// A <Width x i1>.
  llvm::Value *Mask = nullptr;

  /// Forgets on exit what was computed on demand within, as such code does not
  /// dominate what follows.
  class Scope {
  public:
    explicit Scope(Lanes &L) : L(L), Mark(L.Derived.size()) {}
    ~Scope();

  private:
    Lanes &L;
    size_t Mark;
  };

  /// \p Result is wide if \p V is varying.
  void define(const llvm::Value *V, llvm::Value *Result) { Values[V] = Result; }
  /// Lane 0 of a value that is not varying.
  llvm::Value *first(llvm::Value *V);
  llvm::Value *vector(llvm::Value *V);
  /// Each operand of \p I, as a scalar if it is uniform.
  llvm::SmallVector<llvm::Value *> operands(llvm::Instruction &I);
  /// One element of the short vector \p V, for all lanes.
  llvm::Value *element(llvm::Value *V, unsigned Index);
  /// Lane 0 of a value with a hoped shape, and whether the hope holds.
  std::pair<llvm::Value *, llvm::Value *> hopedFirst(llvm::Value *V);

  llvm::Type *wide(llvm::Type *T) const { return wideType(T, Width); }
  llvm::Value *splat(llvm::Value *Scalar);
  /// 0, Stride, 2 * Stride and so on.
  llvm::Constant *steps(llvm::Type *T, int64_t Stride) const;
  /// The lanes of a value of the given stride.
  llvm::Value *spread(llvm::Value *First, int64_t Stride);
  /// Selects whole lanes of two wide values.
  llvm::Value *blend(llvm::Value *Take, llvm::Value *New, llvm::Value *Old);
  /// \p Take with each lane repeated \p Count times.
  llvm::Value *repeat(llvm::Value *Take, unsigned Count);

  bool allActive() const;
  llvm::Value *bits(llvm::Value *Of);
  llvm::Value *any(llvm::Value *Of) { return B.CreateIsNotNull(bits(Of)); }
  llvm::Value *all(llvm::Value *Of);
  llvm::Value *firstActive();
  llvm::Value *lastActive();

  llvm::BasicBlock *newBlock(const llvm::Twine &Name);
  llvm::AllocaInst *newVariable(llvm::Type *T);
  /// Emits both alternatives. Their results, if any, must have one type.
  llvm::Value *ifLikely(llvm::Value *Condition,
                        llvm::function_ref<llvm::Value *()> Then,
                        llvm::function_ref<llvm::Value *()> Else);

private:
  /// A value and the index of an element, or AllElements.
  using Key = std::pair<const llvm::Value *, unsigned>;
  static constexpr unsigned AllElements = ~0U;

  llvm::Value *remember(Key What, llvm::Value *Result);

  llvm::DenseMap<const llvm::Value *, llvm::Value *> Values;
  llvm::DenseMap<Key, llvm::Value *> OnDemand;
  llvm::SmallVector<Key> Derived;
};

/// Combines the low half of \p Terms with the high half until one is left.
llvm::Value *foldHalves(
    llvm::IRBuilderBase &B, llvm::Value *Terms,
    llvm::function_ref<llvm::Value *(llvm::Value *, llvm::Value *)> Combine);

/// True if all \p Guards are.
llvm::Value *allOf(llvm::IRBuilderBase &B,
                   llvm::ArrayRef<llvm::Value *> Guards);

} // namespace oclc

#endif
