// Where doubles exist, Clang makes one of each float that printf is given. A
// driver converts it as it needs to, so the module need not ask for doubles:
//
//   printf("%f", (double)x)   =>   printf("%f", x)

#include "Backend/SPIRV/Passes/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace oclc::spirv {

static void narrow(Use &Argument) {
  IRBuilder<> B(cast<Instruction>(Argument.getUser()));
  if (auto *Wide = dyn_cast<FPExtInst>(Argument)) {
    Argument = B.CreateFPExt(Wide->getOperand(0), B.getFloatTy());
    RecursivelyDeleteTriviallyDeadInstructions(Wide);
  } else if (auto *Number = dyn_cast<ConstantFP>(Argument);
             Number && ConstantFP::isValueValidForType(B.getFloatTy(),
                                                       Number->getValue())) {
    Argument = B.CreateFPTrunc(Number, B.getFloatTy());
  }
}

void narrowPrintf(Module &M) {
  if (Function *Printf = M.getFunction("printf"))
    for (User *Call : Printf->users())
      for (Use &Argument : cast<CallInst>(Call)->args())
        if (Argument->getType()->isDoubleTy())
          narrow(Argument);
}

} // namespace oclc::spirv
