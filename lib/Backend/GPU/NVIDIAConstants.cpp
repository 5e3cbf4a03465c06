// NVIDIA's constant memory is the fastest to read at an address that the whole
// warp shares, and serialises any other read. It holds 64 KiB, and under OpenCL
// has no generic addresses. So `constant` variables start in global memory,
// which is read through the read-only cache, and a variable moves only if it is
// never used but for loads at uniform addresses.

#include "Backend/GPU/Stages.h"

#include "Backend/Passes/PassRunner.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace oclc::nvidia {

using InstructionSet = SmallPtrSet<const Instruction *, 16>;

static bool isOnlyReadBy(const Value &Pointer, const InstructionSet &Loads) {
  return all_of(Pointer.users(), [&](const User *U) {
    return isa<GEPOperator>(U) ? isOnlyReadBy(*U, Loads)
                               : Loads.contains(dyn_cast<Instruction>(U));
  });
}

namespace {
struct FindUniformLoads : PassInfoMixin<FindUniformLoads> {
  InstructionSet &Loads;

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    const auto &Uniformity = Analyses.getResult<UniformityInfoAnalysis>(F);
    for (const Instruction &I : instructions(F))
      if (const auto *Load = dyn_cast<LoadInst>(&I);
          Load && Load->isSimple() &&
          !Uniformity.isDivergentUse(Load->getOperandUse(0)))
        Loads.insert(Load);
    return PreservedAnalyses::all();
  }
};
} // namespace

static void changeType(Value &Pointer, Type *New) {
  Pointer.mutateType(New);
  for (User *U : Pointer.users())
    if (isa<GetElementPtrInst>(U))
      changeType(*U, New);
}

/// LLVM 22 writes a vector of three into PTX without its padding, which shifts
/// all that follows. So each gets a fourth element.
static Constant *padVectors(Constant *C) {
  Type *T = C->getType();
  if (isa<ConstantAggregateZero, UndefValue, ConstantDataArray>(C) ||
      !(T->isAggregateType() || T->isVectorTy()))
    return C;
  SmallVector<Constant *> Parts;
  for (unsigned I = 0; Constant *Part = C->getAggregateElement(I); ++I)
    Parts.push_back(Part);
  if (T->isVectorTy()) {
    Parts.resize(PowerOf2Ceil(Parts.size()),
                 Constant::getNullValue(T->getScalarType()));
    return ConstantVector::get(Parts);
  }
  bool Changed = false;
  for (Constant *&Part : Parts)
    if (Constant *Padded = padVectors(Part); Padded != Part) {
      Part = Padded;
      Changed = true;
    }
  // The elements of an array may now differ in type, though not in size.
  const auto *Struct = dyn_cast<StructType>(T);
  return Changed ? ConstantStruct::getAnon(Parts, Struct && Struct->isPacked())
                 : C;
}

void padInitializers(Module &M) {
  for (GlobalVariable &Variable : M.globals())
    Variable.replaceInitializer(padVectors(Variable.getInitializer()));
}

/// An instruction has room for the upper half of a double. For any other the
/// assembler needs two more instructions, but only one to read it from constant
/// memory.
static void tabulateDoubles(Module &M) {
  constexpr size_t MaxEntries = 512;
  MapVector<Constant *, SmallVector<Use *>> Uses;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      if (!I.getType()->isDoubleTy() || !isa<BinaryOperator, IntrinsicInst>(I))
        continue;
      for (Use &Operand : I.operands())
        if (auto *Number = dyn_cast<ConstantFP>(Operand);
            Number && Number->getValue().bitcastToAPInt().countr_zero() < 32 &&
            (Uses.size() < MaxEntries || Uses.contains(Number)))
          Uses[Number].push_back(&Operand);
    }
  if (Uses.empty())
    return;
  Type *Double = Type::getDoubleTy(M.getContext());
  Constant *Numbers = ConstantArray::get(ArrayType::get(Double, Uses.size()),
                                         to_vector(Uses.keys()));
  // As the first variable it is sure of its place. If LLVM trusted the initial
  // value, it would fold the loads again.
  auto *Table = new GlobalVariable(
      M, Numbers->getType(), /*isConstant=*/true, GlobalValue::InternalLinkage,
      Numbers, "doubles", M.global_empty() ? nullptr : &*M.global_begin(),
      GlobalValue::NotThreadLocal, GlobalSpace,
      /*isExternallyInitialized=*/true);
  for (auto [Index, Operands] : enumerate(Uses.values()))
    for (Use *Operand : Operands) {
      IRBuilder<> B(cast<Instruction>(Operand->getUser()));
      *Operand =
          B.CreateLoad(Double, B.CreateConstGEP1_32(Double, Table, Index));
    }
}

void placeConstants(Module &M, PassRunner &Passes) {
  tabulateDoubles(M);
  auto IsTable = [](const GlobalVariable &G) {
    return G.isConstant() && G.getAddressSpace() == GlobalSpace;
  };
  if (none_of(M.globals(), IsTable))
    return;
  InstructionSet Loads;
  ModulePassManager Find;
  Find.addPass(createModuleToFunctionPassAdaptor(FindUniformLoads{{}, Loads}));
  Passes.run(M, Find);

  constexpr uint64_t Capacity = 64 << 10;
  const DataLayout &Layout = M.getDataLayout();
  uint64_t Used = 0;
  for (GlobalVariable &Table : make_filter_range(M.globals(), IsTable)) {
    // The driver chooses the order, and so the padding.
    uint64_t Size = Layout.getTypeAllocSize(Table.getValueType()) +
                    Layout.getPreferredAlign(&Table).value();
    Table.removeDeadConstantUsers();
    if (Used + Size > Capacity || !isOnlyReadBy(Table, Loads))
      continue;
    Used += Size;
    convertUsersOfConstantsToInstructions({&Table});
    changeType(Table, PointerType::get(M.getContext(), GPUConstantSpace));
  }
}

} // namespace oclc::nvidia
