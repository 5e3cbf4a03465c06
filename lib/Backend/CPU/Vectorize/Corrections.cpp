#include "Backend/CPU/Vectorize/Corrections.h"

#include "Backend/CPU/Analysis/LinearAddress.h"
#include "Backend/CPU/Base/Primitives.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

static std::optional<int64_t>
strideOf(const Value &V, const ShapeAnalysis &Shapes, unsigned Depth = 8) {
  if (Shape How = Shapes.hoped(&V); !How.isVarying())
    return How.stride();
  const auto *I = dyn_cast<Instruction>(&V);
  if (!I || Depth == 0)
    return std::nullopt;
  auto Of = [&](const Value *Operand) {
    return strideOf(*Operand, Shapes, Depth - 1);
  };
  // What has crossed a barrier has lost its history.
  if (isa<LoadInst>(I) && I->hasMetadata(marker::Private) &&
      !Shapes(I->getOperand(0)).isVarying())
    return 1;
  const APInt *Factor = nullptr;
  if (isa<SExtInst, ZExtInst, TruncInst, FreezeInst>(I))
    return Of(I->getOperand(0));
  if (isa<PHINode, SelectInst>(I) && I->getNumOperands() <= 3) {
    for (const Value *Choice : drop_begin(I->operands(), isa<SelectInst>(I)))
      if (std::optional<int64_t> Stride = Of(Choice); Stride > 0)
        return Stride;
  } else if (I->getOpcode() == Instruction::Add) {
    std::optional<int64_t> Left = Of(I->getOperand(0));
    if (std::optional<int64_t> Right = Left ? Of(I->getOperand(1)) : Left)
      return uint64_t(*Left) + *Right;
  } else if (match(I, m_Mul(m_Value(), m_APInt(Factor)))) {
    if (std::optional<int64_t> Stride = Of(I->getOperand(0)))
      return *Stride * Factor->getLimitedValue();
  } else if (match(I, m_Shl(m_Value(), m_APInt(Factor)))) {
    if (std::optional<int64_t> Stride = Of(I->getOperand(0)))
      return uint64_t(*Stride) << Factor->getLimitedValue(63);
  }
  return std::nullopt;
}

std::optional<int64_t> uncorrectedStride(const Value &Pointer,
                                         const ShapeAnalysis &Shapes) {
  uint64_t Stride = 0;
  for (auto [Term, Scale] : LinearAddress(Pointer).Terms) {
    std::optional<int64_t> Own = strideOf(*Term, Shapes);
    if (!Own)
      return std::nullopt;
    Stride += uint64_t(*Own) * Scale;
  }
  return Stride;
}

} // namespace oclc
