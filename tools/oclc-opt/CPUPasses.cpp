#include "CPUPasses.h"

#include "Backend/CPU/Analysis/Indices.h"
#include "Backend/CPU/Group/Regions.h"
#include "Backend/CPU/Plain/Stops.h"
#include "Backend/CPU/Vectorize/Vectorizer.h"
#include "Backend/Native/Inline.h"
#include "Backend/Passes/KernelDescription.h"
#include "Backend/Passes/PassRunner.h"
#include "Program/Device.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc::testing {

static constexpr unsigned Width = 8;

void replaceForBaseline(Module &M) {
  replaceMissingInstructions(M, {.HasFMA = false, .HasRounding = false});
}

void inlineAll(Function &F) {
  PassRunner Passes;
  ExitOnError("oclc-opt: error: ")(inlineCalls(&F, Passes));
}

void lowerWorkItemsInRows(Function &F) { lowerWorkItems(F, false, Width); }
void lowerWorkItemsLinearly(Function &F) { lowerWorkItems(F, true, Width); }

void scalarizeSignatures(Module &M) {
  for (Function *F : callTree(kernelsOf(M)))
    if (!F->use_empty())
      passVectorsAsElements(*F);
}

/// As a launch would vouch for them.
static void markBuffers(Function &F) {
  for (Argument &Parameter : F.args())
    if (Parameter.getType()->isPointerTy() &&
        !Parameter.getName().starts_with("far"))
      markReach(Parameter, device::MaxAllocationSize);
}

void flatten(Function &F) {
  flattenChoices(F, Width);
  PassRunner().run(F, "instsimplify,adce");
}

void makeDirect(Function &F) {
  markBuffers(F);
  makeAddressesDirect(F, Width);
  PassRunner().run(F, "instsimplify,adce");
}

void unrollWalks(Function &F) {
  Shortcuts All;
  markBuffers(F);
  unrollWalkingLoops(F, Width, All);
}

void combine(Function &F) {
  Shortcuts All;
  markBuffers(F);
  combineAccesses(F, Width, All);
}

void lowerPrivate(Function &F) {
  Shortcuts All;
  PrivateLayout Layout(Width);
  lowerPrivateMemory(callTree(&F), Layout, All);
  PassRunner().run(F, "instsimplify");
}

void split(Function &F) {
  Shortcuts All;
  PrivateLayout Layout(Width);
  for (const Region &Each : splitAtBarriers(F, Layout, All).Regions)
    PassRunner().run(*Each.Body, "mem2reg,simplifycfg,adce");
}

void splitAtStops(Function &F) {
  PassRunner Passes;
  addYields(F, Passes);
  makeResumable(F, Passes);
  Passes.run(F, "mem2reg,adce");
}

static std::string describe(Shape How) {
  if (How.isVarying())
    return "varying";
  return How.isUniform() ? "uniform" : "stride" + std::to_string(How.stride());
}

void annotateShapes(Function &F) {
  markBuffers(F);
  ShapeAnalysis Shapes(F, Width);
  constexpr const char *Arrivals[] = {".direct", ".converged", ".partial"};
  for (BasicBlock &Block : F) {
    Block.setName(Block.getName().str() +
                  Arrivals[unsigned(Shapes.flow().node(Block).How)]);
    for (Instruction &I : Block) {
      if (!I.hasName())
        continue;
      std::string Name = I.getName().str() + "." + describe(Shapes(&I));
      if (Shapes.hoped(&I) != Shapes(&I))
        Name += ".or." + describe(Shapes.hoped(&I));
      I.setName(Name);
    }
  }
}

void vectorize(Function &F) {
  SmallVector<Shape> Arguments;
  for (const Argument &Each : F.args())
    Arguments.push_back(Each.getName().starts_with("varying")
                            ? Shape::varying()
                            : Shape::uniform());
  SIMDTarget Target;
  Shortcuts All;
  markBuffers(F);
  Function &Variant = Vectorizer(Target, All).variant(F, Width, Arguments);
  Variant.takeName(&F);
  F.eraseFromParent();
  PassRunner().run(Variant, "mem2reg,instsimplify,simplifycfg,adce");
}

} // namespace oclc::testing
