// A function with one call moves into its caller, from the top down, so that a
// long chain is copied once. Any other is finished and simplified first, so
// that its size is known and that work is not repeated in each copy. A caller
// then takes its callees from the cheapest up, until its allowance is spent. So
// code grows in proportion to the source.

#include "Backend/Native/Inline.h"

#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/KernelDescription.h"
#include "Backend/Passes/PassRunner.h"
#include "Builtins/Link.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <map>

using namespace llvm;

namespace oclc {

// In instructions.
static constexpr size_t MaxInstructions = 1'000'000;
/// A call and the values that it spills take about as many.
static constexpr size_t CallSize = 16;
/// What copies may add to one caller.
static constexpr size_t MaxGrowth = 4000;
/// Beyond this, LLVM compiles separate functions much faster than one.
static constexpr size_t MaxCallerSize = 20'000;

static constexpr StringLiteral FromProgram = "oclc-from-program";
/// Unlike the library's `noinline`, the program's yields to a target's needs.
static constexpr StringLiteral PreferCall = "oclc-prefer-call";

bool isFromProgram(const Function &F) { return F.hasFnAttribute(FromProgram); }
bool prefersCall(const Function &F) { return F.hasFnAttribute(PreferCall); }
void markFromProgram(Function &F) { F.addFnAttr(FromProgram); }

void allowInlining(Module &M) {
  for (Function &F : M) {
    if (F.isDeclaration() || F.getName().starts_with(RoutinePrefix))
      continue;
    // Unoptimised modules of other compilers have both on every function.
    if (F.hasFnAttribute(Attribute::NoInline) && !F.hasOptNone())
      F.addFnAttr(PreferCall);
    F.removeFnAttr(Attribute::NoInline);
    F.removeFnAttr(Attribute::OptimizeNone);
    markFromProgram(F);
    // To LLVM, `restrict` means that a barrier cannot change the memory.
    // Inlined, the promise would become metadata that is hard to take back.
    if (!isKernel(F))
      for (Argument &Parameter : F.args())
        Parameter.removeAttr(Attribute::NoAlias);
  }
}

namespace {
class Inliner {
public:
  Inliner(ArrayRef<Function *> Roots, PassRunner &Passes, InlinePolicy Policy)
      : Roots(llvm::from_range, Roots), Passes(Passes), Policy(Policy) {}

  Error finish(Function &Caller);
  void eraseUnused();

private:
  using Calls = SmallVector<CallBase *, 2>;

  bool mustInline(const Function &Callee) const;
  bool mayInline(const Function &Callee) const {
    return Policy.Extent == Inlining::WherePays &&
           !Callee.hasFnAttribute(Attribute::NoInline) && !prefersCall(Callee);
  }
  Expected<size_t> prepareCopy(Function &Callee);
  Error inlineCall(CallBase &Call, size_t CallerSize, InlineFunctionInfo &Info);

  SmallPtrSet<Function *, 8> Roots;
  PassRunner &Passes;
  InlinePolicy Policy;
  SmallPtrSet<Function *, 16> Finished;
  /// Of the functions that are ready to be copied.
  DenseMap<Function *, size_t> Sizes;
  SmallVector<WeakVH> Inlined;
};
} // namespace

bool Inliner::mustInline(const Function &Callee) const {
  if (Callee.hasFnAttribute(Attribute::NoInline))
    return any_of(Callee.getFunctionType()->params(), IsaPred<TargetExtType>);
  return Policy.Extent == Inlining::Everything ||
         (Policy.IsRequired && Policy.IsRequired(Callee));
}

Error Inliner::inlineCall(CallBase &Call, size_t CallerSize,
                          InlineFunctionInfo &Info) {
  Function &Callee = *Call.getCalledFunction();
  if (CallerSize > MaxInstructions)
    return errorAt(Call, "function has more than " + Twine(MaxInstructions) +
                             " instructions once its calls are inlined");
  InlineResult Result =
      InlineFunction(Call, Info, /*MergeAttributes=*/false,
                     /*CalleeAAR=*/nullptr, /*InsertLifetime=*/false);
  if (!Result.isSuccess())
    return errorAt(Call, "cannot inline '" + sourceNameOf(Callee) +
                             "': " + Result.getFailureReason());
  // Its own calls must not count any longer.
  if (Callee.use_empty() && Callee.hasLocalLinkage() &&
      !Roots.contains(&Callee)) {
    Callee.dropAllReferences();
    Inlined.emplace_back(&Callee);
  }
  return Error::success();
}

Expected<size_t> Inliner::prepareCopy(Function &Callee) {
  if (size_t Known = Sizes.lookup(&Callee))
    return Known;
  if (Error E = finish(Callee))
    return E;
  if (isFromProgram(Callee) && Policy.Extent != Inlining::Required)
    Passes.run(Callee, "sroa,early-cse,lower-expect,simplifycfg");
  return Sizes[&Callee] = Callee.getInstructionCount();
}

Error Inliner::finish(Function &Caller) {
  if (!Finished.insert(&Caller).second)
    return Error::success();
  size_t Size = Caller.getInstructionCount();
  SmallVector<CallBase *> Pending;
  for (Instruction &I : instructions(Caller))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Pending.push_back(Call);
  MapVector<Function *, Calls> ByCallee;
  // Each call splits its block, which is cheapest from the end.
  while (!Pending.empty()) {
    CallBase *Call = Pending.pop_back_val();
    Function *Callee = Call->getCalledFunction();
    if (!Callee || Callee->isDeclaration())
      continue;
    bool Moves =
        Callee->hasOneUse() && !Finished.contains(Callee) &&
        !Roots.contains(Callee) &&
        (mustInline(*Callee) || (mayInline(*Callee) && Size <= MaxCallerSize));
    if (!Moves) {
      ByCallee[Callee].push_back(Call);
      continue;
    }
    InlineFunctionInfo Info;
    if (Error E =
            inlineCall(*Call, Size += Callee->getInstructionCount(), Info))
      return E;
    append_range(Pending, Info.InlinedCallSites);
  }

  std::multimap<size_t, Function *> ByGrowth;
  for (auto &[Callee, Each] : ByCallee) {
    Expected<size_t> Own = prepareCopy(*Callee);
    if (!Own)
      return Own.takeError();
    // A kernel's first copy takes the place of the function itself.
    size_t Copies = Each.size() - Roots.contains(&Caller);
    ByGrowth.emplace(*Own > CallSize ? Copies * (*Own - CallSize) : 0, Callee);
  }
  size_t Spent = 0;
  for (auto [Growth, Callee] : ByGrowth) {
    if (!mustInline(*Callee)) {
      bool Fits = Spent + Growth <= MaxGrowth &&
                  (Size <= MaxCallerSize || Sizes[Callee] <= CallSize);
      if (!mayInline(*Callee) || !Fits)
        continue;
      Spent += Growth;
    }
    for (CallBase *Call : ByCallee[Callee]) {
      InlineFunctionInfo Info;
      if (Error E = inlineCall(*Call, Size += Sizes[Callee], Info))
        return E;
    }
  }
  return Error::success();
}

void Inliner::eraseUnused() {
  for (Value *F : Inlined)
    cast<Function>(F)->eraseFromParent();
}

Error inlineCalls(ArrayRef<Function *> Roots, PassRunner &Passes,
                  InlinePolicy Policy) {
  Inliner Work(Roots, Passes, Policy);
  for (Function *Root : Roots) {
    if (Error E = Work.finish(*Root))
      return E;
    verifyIfAsked(*Root);
  }
  Work.eraseUnused();
  return Error::success();
}

} // namespace oclc
