#include "Backend/Passes/LocalMemory.h"

#include "Program/KernelInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

/// The constants that \p Functions use, those of their callees included.
static SetVector<const Value *>
reachedFrom(ArrayRef<const Function *> Functions) {
  SetVector<const Value *> Reached(Functions.begin(), Functions.end());
  auto AddOperands = [&](const User &Of) {
    for (const Value *Operand : Of.operands())
      if (isa<GlobalValue, ConstantExpr, ConstantAggregate>(Operand))
        Reached.insert(Operand);
  };
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    if (const auto *F = dyn_cast<Function>(Reached[Next]))
      for_each(instructions(F), AddOperands);
    else
      AddOperands(*cast<User>(Reached[Next]));
  }
  return Reached;
}

LocalLayout layOutLocalMemory(ArrayRef<const Function *> Kernel) {
  auto &M = *const_cast<Module *>(Kernel.front()->getParent());
  auto Locals = make_filter_range(M.globals(), [](const GlobalVariable &G) {
    return G.getAddressSpace() == LocalSpace;
  });
  LocalLayout Layout;
  if (Locals.empty())
    return Layout;
  SetVector<const Value *> Reached = reachedFrom(Kernel);
  const DataLayout &Sizes = M.getDataLayout();
  for (GlobalVariable &Variable : Locals) {
    if (!Reached.contains(&Variable))
      continue;
    Type *T = Variable.getValueType();
    Align Own = Sizes.getValueOrABITypeAlignment(Variable.getAlign(), T);
    Layout.Alignment = std::max(Layout.Alignment, Own);
    Layout.Variables.emplace_back(&Variable, alignTo(Layout.Size, Own));
    Layout.Size = Layout.Variables.back().second + Sizes.getTypeAllocSize(T);
  }
  return Layout;
}

} // namespace oclc
