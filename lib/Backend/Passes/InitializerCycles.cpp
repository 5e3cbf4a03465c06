#include "Backend/Passes/InitializerCycles.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

/// A depth-first search. Returns whether \p C leads to a variable on the path.
static bool breakCycles(Constant &C, DenseMap<Constant *, bool> &IsOnPath,
                        PlaceOfStore Place) {
  if (isa<ConstantData, Function>(C))
    return false;
  auto *Variable = dyn_cast<GlobalVariable>(&C);
  if (Variable && !IsOnPath.try_emplace(Variable, true).second)
    return IsOnPath[Variable];
  bool ClosesCycle = false;
  for (Value *Operand : C.operands())
    if (auto *Part = dyn_cast<Constant>(Operand))
      ClosesCycle |= breakCycles(*Part, IsOnPath, Place);
  if (!Variable)
    return ClosesCycle;
  IsOnPath[Variable] = false;
  if (Instruction *Before = ClosesCycle ? Place(*Variable) : nullptr) {
    IRBuilder<>(Before).CreateAlignedStore(Variable->getInitializer(), Variable,
                                           Variable->getAlign());
    Variable->setInitializer(Constant::getNullValue(Variable->getValueType()));
    Variable->setConstant(false);
  }
  return false;
}

void breakInitializerCycles(Module &M, PlaceOfStore Place) {
  DenseMap<Constant *, bool> IsOnPath;
  for (GlobalVariable &Variable : M.globals())
    breakCycles(Variable, IsOnPath, Place);
}

} // namespace oclc
