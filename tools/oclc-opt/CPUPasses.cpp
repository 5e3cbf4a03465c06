#include "CPUPasses.h"

#include "Backend/CPU/Group/Regions.h"
#include "Backend/CPU/Vectorize/Vectorizer.h"
#include "Backend/Native/Inline.h"
#include "Backend/Passes/PassRunner.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc::testing {

static constexpr unsigned Width = 8;

void replaceForBaseline(Module &M) {
  replaceMissingInstructions(M, {.HasFMA = false, .HasRounding = false});
}

void inlineAll(Function &F) {
  PassRunner Passes;
  ExitOnError("oclc-opt: error: ")(inlineCalls(F, Passes));
}

void lowerWorkItemsInRows(Function &F) { lowerWorkItems(F, false, Width); }
void lowerWorkItemsLinearly(Function &F) { lowerWorkItems(F, true, Width); }

void unrollWalks(Function &F) { unrollWalkingLoops(F, Width); }
void combine(Function &F) { combineAccesses(F, Width); }

void lowerPrivate(Function &F) {
  PrivateLayout Layout(Width);
  lowerPrivateMemory(F, Layout);
  PassRunner().run(F, "instsimplify");
}

void split(Function &F) {
  PrivateLayout Layout(Width);
  for (const Region &Each : splitAtBarriers(F, Layout).Regions)
    PassRunner().run(*Each.Body, "mem2reg,simplifycfg,adce");
}

static std::string describe(Shape How) {
  if (How.isVarying())
    return "varying";
  return How.isUniform() ? "uniform" : "stride" + std::to_string(How.stride());
}

void annotateShapes(Function &F) {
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
  Function &Variant = Vectorizer(Target).variant(F, Width, Arguments);
  Variant.takeName(&F);
  F.eraseFromParent();
  PassRunner().run(Variant, "mem2reg,instsimplify,simplifycfg,adce");
}

} // namespace oclc::testing
