// How a value differs from lane to lane, and the rules that derive this for an
// instruction from its operands.
//
// An exact rule always holds. A guarded rule holds if a few scalar tests pass,
// as they do in most chunks: `gid % width` counts up from lane to lane except
// where a chunk spans two rows of the image.

#ifndef OCLC_BACKEND_CPU_ANALYSIS_STRIDES_H
#define OCLC_BACKEND_CPU_ANALYSIS_STRIDES_H

#include "llvm/IR/IRBuilder.h"

namespace oclc {

class Shape {
public:
  /// Not known yet, and so far compatible with any other.
  Shape() = default;
  /// Lane i holds lane 0's value plus i * Stride, with wrap-around. This covers
  /// inactive lanes, so lane 0 need not be active.
  static Shape strided(int64_t Stride) { return {Kind::Strided, Stride}; }
  static Shape uniform() { return strided(0); }
  static Shape varying() { return {Kind::Varying, 0}; }

  bool isUnknown() const { return State == Kind::Unknown; }
  bool isVarying() const { return State == Kind::Varying; }
  bool isUniform() const { return !isVarying() && Stride == 0; }
  int64_t stride() const { return Stride; }
  bool operator==(const Shape &) const = default;

  /// The shape of a value that is one or the other in all lanes alike.
  Shape join(Shape Other) const {
    if (isUnknown() || *this == Other)
      return Other;
    return Other.isUnknown() ? *this : varying();
  }

private:
  enum class Kind : uint8_t { Unknown, Strided, Varying };
  Shape(Kind State, int64_t Stride) : State(State), Stride(Stride) {}

  Kind State = Kind::Unknown;
  int64_t Stride = 0;
};

using ShapeOf = llvm::function_ref<Shape(const llvm::Value *)>;

/// Whether the result of \p I depends on its operands alone.
bool isPure(const llvm::Instruction &I);

/// Whether the same operation on the low \p Bits of the operands gives those of
/// the result.
bool keepsLowBits(const llvm::BinaryOperator &Operation, unsigned Bits);

/// The rules are for pure instructions.
Shape exactShape(const llvm::Instruction &I, ShapeOf Shapes);
Shape guardedShape(const llvm::Instruction &I, ShapeOf Shapes, unsigned Width);

/// The values on which the shape of \p I rests, if a rule gives it one.
llvm::SmallVector<llvm::Value *, 4> shapeOperands(const llvm::Instruction &I,
                                                  ShapeOf Shapes);

/// Emits lane 0 of \p I, given lane 0 of its shapeOperands. If it takes a
/// guarded rule, the tests are added to \p Guards.
llvm::Value *
emitFirstLane(llvm::IRBuilderBase &B, const llvm::Instruction &I,
              ShapeOf Shapes, unsigned Width,
              llvm::function_ref<llvm::Value *(llvm::Value *)> FirstLaneOf,
              llvm::SmallVectorImpl<llvm::Value *> &Guards);

} // namespace oclc

#endif
