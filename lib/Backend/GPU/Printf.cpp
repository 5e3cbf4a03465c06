// The host's driver formats what a GPU prints. It may misread vectors, narrow
// integers and odd conversions, so each element becomes a plain conversion of
// its own, of a 64-bit value:
//
//   printf("%v2hhd", c)   =>   printf("%ld,%ld", (long)c.x, (long)c.y)
//
// NVIDIA's vprintf takes these packed in memory. For AMD, the format goes into
// the metadata. Strings become part of it, since LLVM writes those whose length
// is a multiple of four without an end.

#include "Backend/GPU/Stages.h"

#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/PassRunner.h"
#include "Program/PrintfFormat.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace oclc {

static PrintfOperand describe(const Value &Argument, const DataLayout &Layout) {
  Type *Element = Argument.getType()->getScalarType();
  const auto *Vector = dyn_cast<FixedVectorType>(Argument.getType());
  PrintfOperand Operand{PrintfOperand::Other,
                        unsigned(Layout.getTypeStoreSize(Element)),
                        Vector ? Vector->getNumElements() : 1};
  if (Element->isIntegerTy())
    Operand.Kind = PrintfOperand::Integer;
  else if (Element->isPointerTy())
    Operand.Kind = PrintfOperand::Pointer;
  else if (Element->isFloatingPointTy() && Operand.ElementSize <= 8)
    Operand.Kind = PrintfOperand::Float;
  if (const auto *Known = dyn_cast<ConstantInt>(&Argument))
    Operand.Value = Known->getValue().sextOrTrunc(32).getSExtValue();
  return Operand;
}

static PrintfPlan planOf(const CallInst &Call) {
  StringRef Format;
  getConstantStringInfo(Call.getArgOperand(0), Format);
  SmallVector<PrintfOperand> Operands;
  for (const Value *Argument : drop_begin(Call.args()))
    Operands.push_back(describe(*Argument, Call.getDataLayout()));
  return planPrintf(Format, Operands);
}

static Value *toGeneric(IRBuilder<> &B, Value *V) {
  Type *Generic = B.getPtrTy(GenericSpace);
  return V->getType()->isPointerTy() ? B.CreateAddrSpaceCast(V, Generic)
                                     : B.CreateIntToPtr(V, Generic);
}

static Value *valueOf(IRBuilder<> &B, const PrintfField &Field,
                      const CallInst &Call) {
  Value *V = Call.getArgOperand(1 + Field.Operand);
  if (V->getType()->isVectorTy())
    V = B.CreateExtractElement(V, Field.Element);
  if (V->getType()->isFloatingPointTy())
    return B.CreateFPExt(V, B.getDoubleTy());
  if (Field.specifier() == 's' || Field.specifier() == 'p')
    return toGeneric(B, V);
  if (V->getType()->isPointerTy())
    V = B.CreatePtrToInt(V, B.getInt64Ty());
  if (Field.specifier() == 'c')
    return B.CreateZExtOrTrunc(V, B.getInt32Ty());
  return B.CreateIntCast(B.CreateZExtOrTrunc(V, B.getIntNTy(Field.Bits)),
                         B.getInt64Ty(), Field.isSigned());
}

static std::string escape(StringRef Text) {
  std::string Escaped;
  for (char C : Text)
    Escaped.append(C == '%' ? 2 : 1, C);
  return Escaped;
}

/// Prints with a plain format. Gives a negative number on failure.
using Printer = function_ref<Value *(IRBuilder<> &, StringRef Format,
                                     ArrayRef<Value *> Arguments)>;

static void translate(CallInst &Call, const PrintfPlan &Plan,
                      size_t MaxArguments, Printer Print) {
  IRBuilder<> B(&Call);
  Value *Results = B.getInt32(Plan.Fits ? 0 : -1);
  std::string Format;
  SmallVector<Value *> Arguments;
  auto Flush = [&] {
    Results = B.CreateOr(Print(B, Format, Arguments), Results);
    Format.clear();
    Arguments.clear();
  };
  for (const PrintfField &Field : Plan.Fields) {
    if (Arguments.size() == MaxArguments)
      Flush();
    Format += escape(Field.Text) + Field.Conversion;
    Arguments.push_back(valueOf(B, Field, Call));
  }
  Format += escape(Plan.Tail);
  Flush();
  replaceInstruction(Call, B.CreateAShr(Results, 31));
}

static Value *callVprintf(IRBuilder<> &B, StringRef Format,
                          ArrayRef<Value *> Arguments) {
  Function &F = *B.GetInsertBlock()->getParent();
  auto *Packed = StructType::get(
      F.getContext(),
      to_vector(map_range(Arguments, std::mem_fn(&Value::getType))));
  AllocaInst *Data =
      IRBuilder<>(&F.getEntryBlock().front()).CreateAlloca(Packed);
  Data->setAlignment(Align(8));
  for (auto [Index, Argument] : enumerate(Arguments))
    B.CreateStore(Argument, B.CreateStructGEP(Packed, Data, Index));
  Value *Text =
      toGeneric(B, B.CreateGlobalString(Format, "format", GlobalSpace));
  return B.CreateCall(
      F.getParent()->getOrInsertFunction("__oclc_vprintf", B.getInt32Ty(),
                                         Text->getType(), Data->getType()),
      {Text, Data});
}

void nvidia::lowerPrintf(Module &M) {
  for (CallInst *Call : callsTo(M, "printf"))
    translate(*Call, planOf(*Call), /*MaxArguments=*/32, callVprintf);
}

/// Replaces each `%s` by what it prints.
static Error spellOutStrings(PrintfPlan &Plan, const CallInst &Call) {
  std::string Pending;
  for (PrintfField &Field : std::exchange(Plan.Fields, {})) {
    Pending += Field.Text;
    if (Field.specifier() != 's') {
      Field.Text = std::exchange(Pending, "");
      Plan.Fields.push_back(Field);
      continue;
    }
    StringRef Text;
    if (!getConstantStringInfo(Call.getArgOperand(1 + Field.Operand), Text))
      return errorAt(Call, "on an AMD GPU, a string that printf prints must be "
                           "known when the program is compiled");
    raw_string_ostream(Pending)
        << format(Field.Conversion.c_str(), Text.str().c_str());
  }
  Plan.Tail.insert(0, Pending);
  return Error::success();
}

Error amd::lowerPrintf(Module &M, TargetMachine &Machine) {
  for (CallInst *Call : callsTo(M, "printf")) {
    PrintfPlan Plan = planOf(*Call);
    if (Error E = spellOutStrings(Plan, *Call))
      return E;
    translate(*Call, Plan, /*MaxArguments=*/SIZE_MAX,
              [&](IRBuilder<> &B, StringRef Format, ArrayRef<Value *> Values) {
                SmallVector<Value *> Arguments = {
                    B.CreateGlobalString(Format, "format", ConstantSpace)};
                append_range(Arguments, Values);
                return B.CreateCall(Call->getCalledFunction(), Arguments);
              });
  }
  PassRunner(&Machine).run(M, "amdgpu-printf-runtime-binding");
  return Error::success();
}

} // namespace oclc
