#include "Backend/CPU/Report/AsWritten.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

static bool isDouble(const Value *V) { return V->getType()->isDoubleTy(); }

static uint64_t sizeOf(const AllocaInst &Variable) {
  return Variable.getDataLayout().getTypeAllocSize(Variable.getAllocatedType());
}

AsWritten::Place AsWritten::placeOf(const Instruction &I) {
  const DILocation *At = I.getDebugLoc();
  return At ? Place(At->getFile(), At->getLine(), At->getColumn()) : Place();
}

AsWritten::AsWritten(const Module &M) {
  for (const Function &F : M)
    for (const Instruction &I : instructions(F)) {
      if (!I.getDebugLoc())
        continue;
      if (any_of(I.operands(),
                 [](Value *V) { return isa<ConstantFP>(V) && isDouble(V); }))
        noteDouble(I);
      const auto *Call = dyn_cast<CallInst>(&I);
      if (!Call || !Call->getCalledFunction())
        continue;
      if (Call->getIntrinsicID() != Intrinsic::lifetime_start)
        noteBuiltin(*Call);
      else if (auto *Variable = dyn_cast<AllocaInst>(Call->getArgOperand(0)))
        Arrays.insert({{F.getName().str(), sizeOf(*Variable)}, locationOf(I)});
    }
}

/// The double is taken for an accident if a float goes in, and none is kept.
void AsWritten::noteDouble(const Instruction &Operation) {
  if (none_of(Operation.operands(), IsaPred<FPExtInst>))
    return;
  SetVector<const Instruction *> Chain;
  Chain.insert(&Operation);
  for (size_t Next = 0; Next < Chain.size(); ++Next) {
    const auto *Call = dyn_cast<CallInst>(Chain[Next]);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (isa<StoreInst, ReturnInst>(Chain[Next]) ||
        (Callee && (Callee->isVarArg() || !Callee->isDeclaration())))
      return;
    if (isDouble(Chain[Next]))
      for (const User *By : Chain[Next]->users())
        Chain.insert(cast<Instruction>(By));
  }
  // Several constants in one expression make one remark.
  const Remark *Earlier = remarkAt(Operation);
  Remark Found =
      Earlier && Earlier->Kind == "double"
          ? *Earlier
          : Remark{"double",
                   "a constant without 'f' makes this expression of floats "
                   "compute in double",
                   "write 0.5f for 0.5, or build with "
                   "-cl-single-precision-constant",
                   locationOf(Operation)};
  for (const Instruction *I : Chain) {
    Remarks[placeOf(*I)] = Found;
    for (const Value *Operand : I->operands())
      if (const auto *Widened = dyn_cast<FPExtInst>(Operand))
        Remarks.insert({placeOf(*Widened), Found});
  }
}

/// The library multiplies for these.
static bool isSmallWholeNumber(const Value *V) {
  const APFloat *Number = nullptr;
  return match(V, m_APFloat(Number)) && Number->isInteger() &&
         std::abs(Number->convertToDouble()) <= 12;
}

/// Empty if there is nothing to try.
static std::string adviceFor(StringRef Name, const CallInst &Call) {
  if (!Call.getType()->getScalarType()->isFloatTy() ||
      (Name == "pow" && isSmallWholeNumber(Call.getArgOperand(1))))
    return "";
  if (Name == "pow")
    return "use native_powr, if the base is positive and less precision will "
           "do";
  if (is_contained({"sin", "cos", "tan", "exp", "exp2", "exp10", "log", "log2",
                    "log10", "powr"},
                   Name))
    return ("use native_" + Name + ", if less precision will do").str();
  return "";
}

void AsWritten::noteBuiltin(const CallInst &Call) {
  const Function &Callee = *Call.getCalledFunction();
  if (!Callee.isDeclaration() || Callee.isIntrinsic())
    return;
  std::string Signature = sourceNameOf(Callee);
  StringRef Name = StringRef(Signature).split('(').first;
  Remark Found = {"math", ("'" + Name + "' takes many instructions").str(),
                  adviceFor(Name, Call), locationOf(Call)};
  if (Name.starts_with("read_image") || Name.starts_with("write_image"))
    Found = {
        "image",
        ("'" + Name + "' addresses and converts each texel in software").str(),
        "use a buffer, unless the kernel needs filtering or several formats",
        Found.Where};
  if (!Found.Advice.empty())
    Remarks.insert({placeOf(Call), Found});
}

const Remark *AsWritten::remarkAt(const Instruction &I) const {
  auto Found = Remarks.find(placeOf(I));
  return Found == Remarks.end() || !I.getDebugLoc() ? nullptr : &Found->second;
}

SourceLocation AsWritten::declarationOf(const AllocaInst &Variable) const {
  uint64_t Size = sizeOf(Variable);
  auto Found = Arrays.find({Variable.getFunction()->getName().str(), Size});
  // Its function may have been inlined.
  if (Found == Arrays.end())
    Found =
        find_if(Arrays, [&](auto &Each) { return Each.first.second == Size; });
  return Found == Arrays.end() ? locationOf(Variable) : Found->second;
}

} // namespace oclc
