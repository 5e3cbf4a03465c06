// Inlining makes the fastest GPU code, but can multiply a program's size, and
// the time of oclc and of the driver grows faster than that. So while a kernel
// would exceed a budget, the function whose copies add the most to it stays a
// call. That favours large functions, beside which a call costs little.

#include "Backend/GPU/Stages.h"

#include "Backend/Passes/KernelDescription.h"
#include "Backend/Passes/PassRunner.h"
#include "Builtins/Mangling.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace oclc {
namespace {

/// In instructions. Sizes are doubles, as they can grow exponentially.
constexpr double Budget = 50'000;

struct Node {
  SmallVector<Function *> Callees;
  double OwnSize = 0;
  /// Collectives and printf are lowered within a kernel.
  bool NeedsKernel = false;
  /// With all that is inlined into it.
  double Size = 0;
  double Copies = 0;
};

class CallTree {
public:
  explicit CallTree(Function &Kernel) { visit(Kernel); }

  /// The function to keep as a call next, or null if there is no need.
  Function *mostWasteful() {
    if (measure() <= Budget)
      return nullptr;
    Function *Worst = nullptr;
    double MostWaste = Budget / 100;
    for (auto &[F, N] : Nodes) {
      double Waste = N.Size * (N.Copies - 1);
      if (Waste > MostWaste && !N.NeedsKernel &&
          none_of(F->getFunctionType()->params(), IsaPred<TargetExtType>)) {
        Worst = F;
        MostWaste = Waste;
      }
    }
    return Worst;
  }

private:
  static bool staysCall(const Function *F) {
    return F->hasFnAttribute(Attribute::NoInline);
  }

  void visit(Function &F) {
    if (Nodes.contains(&F))
      return;
    Node N{.OwnSize = double(F.getInstructionCount())};
    for (Instruction &I : instructions(F)) {
      const auto *Call = dyn_cast<CallInst>(&I);
      Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (!Callee)
        continue;
      if (Callee->isDeclaration()) {
        StringRef Name = builtinName(Callee->getName());
        N.NeedsKernel |=
            Name == "printf" || Name.starts_with("sub_group_") ||
            (Name.starts_with("work_group_") && !Name.ends_with("barrier"));
        continue;
      }
      visit(*Callee);
      N.NeedsKernel |= Nodes[Callee].NeedsKernel;
      N.Callees.push_back(Callee);
    }
    Nodes.insert({&F, std::move(N)});
  }

  /// Returns the size of all code that the kernel reaches.
  double measure() {
    for (auto &[F, N] : Nodes) {
      N.Size = N.OwnSize;
      N.Copies = 0;
      for (Function *Callee : N.Callees)
        N.Size += staysCall(Callee) ? 0 : Nodes[Callee].Size;
    }
    double Total = 0;
    for (auto &[F, N] : reverse(Nodes)) {
      if (N.Copies == 0 || staysCall(F))
        N.Copies = 1;
      Total += N.OwnSize * N.Copies;
      for (Function *Callee : N.Callees)
        Nodes[Callee].Copies += N.Copies;
    }
    return Total;
  }

  /// Callees come before their callers.
  MapVector<Function *, Node> Nodes;
};

} // namespace

void chooseCalls(Module &M, PassRunner &Passes) {
  auto Kernels = make_filter_range(M, isKernel);
  if (none_of(Kernels, [](Function &F) { return CallTree(F).mostWasteful(); }))
    return;
  // As the front end makes them, functions look several times as large.
  Passes.run(M, "function(sroa,early-cse,simplifycfg)");
  for (Function &Kernel : Kernels) {
    CallTree Tree(Kernel);
    while (Function *F = Tree.mostWasteful()) {
      F->removeFnAttr(Attribute::AlwaysInline);
      F->addFnAttr(Attribute::NoInline);
    }
  }
}

} // namespace oclc
