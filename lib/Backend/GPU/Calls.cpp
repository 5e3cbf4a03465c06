// Inlining makes the fastest GPU code, but can multiply a program's size, and
// the time of oclc and of the driver grows faster than that. So these stay
// calls, unless they can only be compiled within a kernel:
//
// - functions that the program has marked as `noinline`;
// - long functions with many copies, beside which a call costs little;
// - while a kernel would exceed a budget, the one whose copies add the most.

#include "Backend/GPU/Stages.h"

#include "Backend/Native/Inline.h"
#include "Backend/Passes/KernelDescription.h"
#include "Backend/Passes/PassRunner.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace oclc {
namespace {

/// In instructions. Sizes are doubles, as they can grow exponentially.
constexpr double Budget = 50'000, LongFunction = 1000, ManyCopies = 10;

/// The sizes that functions will have once `#pragma unroll` is obeyed.
using Sizes = DenseMap<const Function *, double>;

struct MeasureUnrolled : PassInfoMixin<MeasureUnrolled> {
  Sizes &Known;

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    auto &Loops = Analyses.getResult<LoopAnalysis>(F);
    double &Total = Known[&F];
    for (BasicBlock &Block : F) {
      double Size = Block.size();
      for (Loop *L = Loops.getLoopFor(&Block); L; L = L->getParentLoop())
        if (hasUnrollTransformation(L) == TM_ForcedByUser)
          Size *= std::max(1U, Analyses.getResult<ScalarEvolutionAnalysis>(F)
                                   .getSmallConstantTripCount(L));
      Total += Size;
    }
    return PreservedAnalyses::all();
  }
};

bool needsKernel(const CallInst &Call) {
  StringRef Name = Call.getCalledFunction()->getName();
  // These are for local memory, and for the lanes that take one path.
  return Name == "__oclc_scratch_was_used" || Name == "__oclc_group_scratch" ||
         Name.ends_with("nvvm.activemask");
}

struct Node {
  SmallVector<Function *> Callees;
  double OwnSize = 0;
  bool NeedsKernel = false;
  /// With all that is inlined into it.
  double Size = 0;
  double Copies = 0;
};

class CallTree {
public:
  CallTree(Function &Kernel, const Sizes &Known) : Known(Known) {
    visit(Kernel);
  }

  void obeyProgram() {
    for (auto &[F, N] : Nodes)
      if (prefersCall(*F) && canBeCalled(*F))
        keepAsCall(*F);
  }

  /// The function to keep as a call next, or null if there is no need.
  Function *mostWasteful() {
    bool IsOverBudget = measure() > Budget;
    Function *Worst = nullptr;
    double MostWaste = Budget / 100;
    for (auto &[F, N] : Nodes) {
      double Waste = N.Size * (N.Copies - 1);
      if (Waste > MostWaste && canBeCalled(*F) &&
          (IsOverBudget ||
           (N.Size >= LongFunction && N.Copies >= ManyCopies))) {
        Worst = F;
        MostWaste = Waste;
      }
    }
    return Worst;
  }

  static void keepAsCall(Function &F) {
    F.removeFnAttr(Attribute::AlwaysInline);
    F.addFnAttr(Attribute::NoInline);
  }

private:
  static bool staysCall(const Function *F) {
    return F->hasFnAttribute(Attribute::NoInline);
  }

  bool canBeCalled(Function &F) {
    return !Nodes[&F].NeedsKernel && !isKernel(F) &&
           none_of(F.getFunctionType()->params(), IsaPred<TargetExtType>);
  }

  void visit(Function &F) {
    if (Nodes.contains(&F))
      return;
    Node N{.OwnSize = Known.lookup(&F)};
    for (Instruction &I : instructions(F)) {
      const auto *Call = dyn_cast<CallInst>(&I);
      Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (!Callee)
        continue;
      if (Callee->isDeclaration()) {
        N.NeedsKernel |= needsKernel(*Call);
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

  const Sizes &Known;
  /// Callees come before their callers.
  MapVector<Function *, Node> Nodes;
};

} // namespace

void chooseCalls(Module &M, PassRunner &Passes) {
  // As the front end makes them, functions look several times as large.
  Sizes Known;
  FunctionPassManager Measure;
  Measure.addPass(MeasureUnrolled{{}, Known});
  for (Function &F : M)
    if (isFromProgram(F) && !isKernel(F)) {
      Passes.run(F, "sroa,early-cse,simplifycfg");
      Passes.run(F, Measure);
    } else {
      Known[&F] = F.getInstructionCount();
    }
  for (Function &Kernel : make_filter_range(M, isKernel)) {
    CallTree Tree(Kernel, Known);
    Tree.obeyProgram();
    while (Function *F = Tree.mostWasteful())
      CallTree::keepAsCall(*F);
  }
}

Error inlineForPrintf(Module &M, PassRunner &Passes) {
  // A string may reach its call through parameters and variables.
  Passes.run(M, "function(sroa,early-cse,simplifycfg)");
  SetVector<const Function *> Needed;
  for (CallInst *Call : callsTo(M, "printf"))
    if (any_of(Call->args(), [](const Value *Argument) {
          return Argument->getType()->isPointerTy() && !isa<Constant>(Argument);
        }))
      Needed.insert(Call->getFunction());
  if (Needed.empty())
    return Error::success();
  for (size_t Next = 0; Next < Needed.size(); ++Next)
    for (const User *U : Needed[Next]->users())
      if (const auto *Call = dyn_cast<CallInst>(U))
        Needed.insert(Call->getFunction());
  auto IsNeeded = [&](const Function &F) {
    return Needed.contains(&F) || F.getReturnType()->isPointerTy();
  };
  if (Error E =
          inlineCalls(kernelsOf(M), Passes, {Inlining::Required, IsNeeded}))
    return E;
  Passes.run(M, "globaldce,function(sroa,early-cse,simplifycfg)");
  return Error::success();
}

} // namespace oclc
