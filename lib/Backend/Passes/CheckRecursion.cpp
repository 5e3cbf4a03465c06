// A depth-first search of the direct calls, with its own stack since a chain of
// calls may be as long as the program. Enqueuing a block is not a call.

#include "Backend/Passes/CheckRecursion.h"

#include "Backend/Passes/Diagnostic.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

static Error describeCycle(const CallBase &Call) {
  const Function &Caller = *Call.getFunction();
  const Value &Callee = *Call.getCalledOperand();
  std::string Message =
      "recursion is not allowed in OpenCL: '" + sourceNameOf(Caller) + "' ";
  if (&Caller == &Callee)
    return errorAt(Call, Message + "calls itself");
  return errorAt(Call, Message + "calls '" + sourceNameOf(Callee) +
                           "', which leads back to it");
}

Error checkRecursion(const Module &M) {
  enum class Visit { New, Open, Done };
  struct Node {
    SmallVector<const CallBase *, 4> UnvisitedCalls;
    Visit State = Visit::New;
  };
  DenseMap<const Value *, Node> Graph;
  for (const Function &F : M) {
    if (F.isDeclaration())
      continue;
    Graph.try_emplace(&F);
    for (const Use &U : F.uses())
      if (const auto *Call = dyn_cast<CallBase>(U.getUser());
          Call && Call->isCallee(&U))
        Graph[Call->getFunction()].UnvisitedCalls.push_back(Call);
  }

  for (const Function &Root : M) {
    if (Root.isDeclaration())
      continue;
    SmallVector<Node *> Path = {&Graph[&Root]};
    while (!Path.empty()) {
      Node &Current = *Path.back();
      if (Current.UnvisitedCalls.empty()) {
        Path.pop_back_val()->State = Visit::Done;
        continue;
      }
      Current.State = Visit::Open;
      const CallBase *Call = Current.UnvisitedCalls.pop_back_val();
      Node &Callee = Graph.find(Call->getCalledOperand())->second;
      if (Callee.State == Visit::Open)
        return describeCycle(*Call);
      Path.push_back(&Callee);
    }
  }
  return Error::success();
}

} // namespace oclc
