// A depth-first search of the direct calls. Enqueuing a block is not a call.

#include "Backend/Passes/CheckRecursion.h"

#include "Backend/Passes/Diagnostic.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

/// Inliners recurse this deep, and SPIR-V's validator takes the square of it.
static constexpr unsigned MaxCallDepth = 1024;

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

namespace {

class CallGraph {
public:
  explicit CallGraph(const Module &M) {
    for (const Function &F : M)
      for (const Use &U : F.uses())
        if (const auto *Call = dyn_cast<CallBase>(U.getUser());
            Call && Call->isCallee(&U) && !F.isDeclaration())
          Nodes[Call->getFunction()].Calls.push_back(Call);
  }

  /// The length of the longest chain of calls from \p F, which a chain of
  /// \p Depth calls has reached.
  Expected<unsigned> heightOf(const Value &F, unsigned Depth) {
    auto Found = Nodes.find(&F);
    if (Found == Nodes.end())
      return 0;
    Node &Current = Found->second;
    Current.IsOpen = true;
    while (!Current.Calls.empty()) {
      const CallBase &Call = *Current.Calls.pop_back_val();
      const Value &Callee = *Call.getCalledOperand();
      if (auto Next = Nodes.find(&Callee);
          Next != Nodes.end() && Next->second.IsOpen)
        return describeCycle(Call);
      unsigned Below = 0;
      if (Depth < MaxCallDepth)
        if (Error E = heightOf(Callee, Depth + 1).moveInto(Below))
          return E;
      if (Depth + Below >= MaxCallDepth)
        return errorAt(Call, "calls are nested deeper than the limit of " +
                                 Twine(MaxCallDepth));
      Current.Height = std::max(Current.Height, Below + 1);
    }
    Current.IsOpen = false;
    return Current.Height;
  }

private:
  struct Node {
    /// Those that are not yet in the height.
    SmallVector<const CallBase *, 4> Calls;
    unsigned Height = 0;
    bool IsOpen = false;
  };

  DenseMap<const Value *, Node> Nodes;
};

} // namespace

Error checkRecursion(const Module &M) {
  CallGraph Graph(M);
  for (const Function &F : M)
    if (Error E = Graph.heightOf(F, 0).takeError())
      return E;
  return Error::success();
}

} // namespace oclc
