// The functions that the back end makes hold code of the source's functions,
// with its locations. To a debugger, they have inlined it:
//
//   #0  saxpy () at saxpy.cl:3
//   #1  oclc.kernel.saxpy () at saxpy.cl:1
//
// So has a function that branches before its first line, as a resumable kernel
// does. `break` would otherwise stop there, before the arguments are in place.

#include "Backend/CPU/Debug/Debug.h"

#include "Backend/Passes/KernelDescription.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

/// Valgrind 3.19 gives up on version 5.
static constexpr unsigned DwarfVersion = 4;

static bool hasLine(const Instruction &I) {
  return I.getDebugLoc() && I.getDebugLoc().getLine() != 0;
}

static void presentAsInlined(Function &F, DISubprogram &Source) {
  LLVMContext &Context = F.getContext();
  DIBuilder Builder(*F.getParent(), /*AllowUnresolved=*/true, Source.getUnit());
  DISubprogram *Outer = Builder.createFunction(
      Source.getFile(), F.getName(), "", Source.getFile(), Source.getLine(),
      Builder.createSubroutineType(Builder.getOrCreateTypeArray({})),
      /*ScopeLine=*/0, DINode::FlagArtificial, DISubprogram::SPFlagDefinition);
  Builder.finalizeSubprogram(Outer);
  F.setSubprogram(Outer);

  DILocation *Site =
      DILocation::getDistinct(Context, Source.getLine(), 0, Outer);
  DenseMap<const MDNode *, MDNode *> Known;
  auto Within = [&](const DILocation *Own) {
    return DILocation::get(
        Context, Own->getLine(), Own->getColumn(), Own->getScope(),
        DebugLoc::appendInlinedAt(Own, Site, Context, Known));
  };
  for (Instruction &I : instructions(F)) {
    if (I.getDebugLoc())
      I.setDebugLoc(Within(I.getDebugLoc()));
    else if (const auto *Call = dyn_cast<CallInst>(&I);
             Call && Call->getIntrinsicID() == Intrinsic::not_intrinsic)
      I.setDebugLoc(DILocation::get(Context, 0, 0, Outer));
    for (DbgRecord &Record : I.getDbgRecordRange())
      Record.setDebugLoc(Within(Record.getDebugLoc()));
    updateLoopMetadataDebugLocations(I, [&](Metadata *Operand) -> Metadata * {
      const auto *Own = dyn_cast_or_null<DILocation>(Operand);
      return Own ? Within(Own) : Operand;
    });
  }
}

/// Clang emits the body of a kernel under a symbol of its own.
static void nameKernels(const Module &M) {
  DebugInfoFinder Found;
  Found.processModule(M);
  for (DISubprogram *Each : Found.subprograms())
    if (Each->getLinkageName().contains(KernelBodyPrefix))
      Each->replaceLinkageName(nullptr);
}

void finishDebugInfo(Module &M) {
  M.setModuleFlag(Module::Max, "Dwarf Version", DwarfVersion);
  // gdb takes the end of a prologue from the line table only if Clang made it.
  constexpr unsigned ProducerOperand = 1;
  for (DICompileUnit *Unit : M.debug_compile_units())
    Unit->replaceOperandWith(ProducerOperand,
                             MDString::get(M.getContext(), "clang in oclc"));
  bool HasVariables = describesVariables(M);
  for (Function &F : M) {
    auto First = find_if(instructions(F), hasLine);
    if (First == inst_end(F))
      continue;
    if (HasVariables)
      anchorVariables(F);
    bool BranchesFirst = HasVariables && !First->getParent()->isEntryBlock();
    if (F.getSubprogram() && !BranchesFirst)
      continue;
    if (F.getSubprogram())
      F.setName("oclc.frame." + F.getSubprogram()->getName());
    presentAsInlined(
        F, *First->getDebugLoc()->getInlinedAtScope()->getSubprogram());
  }
  nameKernels(M);
  exportSources(M);
}

} // namespace oclc
