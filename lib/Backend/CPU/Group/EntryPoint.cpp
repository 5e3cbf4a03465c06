// A group runs one region for all its work-items, and then the one whose
// barrier they have reached.

#include "Backend/CPU/Group/EntryPoint.h"

#include "Backend/CPU/Group/Rows.h"
#include "Program/Assert.h"

using namespace llvm;

namespace oclc {

static void emitRegions(EntryBuilder &E, const SplitKernel &Split,
                        RowEmitter Rows) {
  IRBuilderBase &B = E.B;
  SmallVector<BasicBlock *> Starts;
  for (size_t Index = 0; Index < Split.Regions.size(); ++Index)
    Starts.push_back(E.newBlock("region" + Twine(Index)));
  BasicBlock *Done = E.newBlock("group.done");
  B.CreateBr(Starts.front());
  for (auto [Each, Start] : zip(Split.Regions, Starts)) {
    B.SetInsertPoint(Start);
    // With one way on, nothing needs to be remembered.
    bool IsDecided =
        Each.Successors.empty() ||
        (Each.Successors.size() == 1 && !Each.MayReturn && Split.StaysTogether);
    if (Split.NextRegion)
      B.CreateStore(B.getInt32(0), Split.NextRegion);
    for (const SharedValue &Written : Each.Writes)
      B.CreateStore(PoisonValue::get(Written.Next->getValueType()),
                    Written.Next);
    Rows.emitRegion(*Each.Body);
    for (const SharedValue &Written : Each.Writes)
      B.CreateStore(B.CreateLoad(Written.Next->getValueType(), Written.Next),
                    Written.Current);
    if (IsDecided) {
      B.CreateBr(Each.Successors.empty() ? Done : Starts[Each.Successors[0]]);
      continue;
    }
    SwitchInst *Choice =
        B.CreateSwitch(B.CreateLoad(B.getInt32Ty(), Split.NextRegion), Done);
    for (unsigned Successor : Each.Successors)
      Choice->addCase(B.getInt32(Successor), Starts[Successor]);
  }
  B.SetInsertPoint(Done);
}

Function &buildEntryPoint(const KernelInfo &Kernel, KernelCode &Code,
                          SplitKernel &Split, const PrivateLayout &Layout,
                          const LanePlan &Plan, Vectorizer &Lanes) {
  SmallVector<Function *> Bodies;
  for (const Region &Each : Split.Regions)
    Bodies.push_back(Each.Body);
  LocalLayout Locals = layOutLocalMemory(Bodies);
  OCLC_ASSERT(Locals.Size <= Kernel.LocalMemorySize,
              "local memory only shrinks");
  EntryBuilder E(Kernel, Code, *Bodies.front(),
                 std::max(Layout.alignment(), Locals.Alignment));
  E.forEachGroup(
      [&] { emitRegions(E, Split, {E, Split, Layout, Plan, Lanes}); });
  E.Env.resolve();
  placeLocalVariables(Locals, E.Env.localMemory());
  for (Function *Body : Bodies)
    Body->eraseFromParent();

  Code.FixedPrivateSize =
      E.Env.overhead() + (Split.NextRegion ? 0 : Layout.blockSize());
  Code.PrivateSizePerItem =
      Split.NextRegion ? Layout.blockSize() / Plan.Wide : 0;
  return E.Entry;
}

} // namespace oclc
