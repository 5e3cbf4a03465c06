// The OpenCL.std instruction set. An instruction's own operands follow the set
// and its number.

#include "Frontend/SPIRV/Step.h"
#include "SPIRV/MathTable.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace oclc::spirv {

constexpr size_t First = 2;

static std::string widthSuffix(Type *Type) {
  auto *Vector = dyn_cast<FixedVectorType>(Type);
  return Vector ? utostr(Vector->getNumElements()) : "";
}

static Value *readLoad(const Step &S, StringRef Stem) {
  return S.call(Stem + widthSuffix(S.Result),
                {S.size(First), S.argument(First + 1).toConst()});
}

static Value *readStore(const Step &S, StringRef Stem) {
  bool Rounds = S.I.Operands.size() > First + 3;
  return S.call(Stem + widthSuffix(S.value(First)->getType()) +
                    (Rounds ? RoundingSuffixes[S.I[First + 3]] : ""),
                {S.value(First), S.size(First + 1), S.argument(First + 2)});
}

static Value *readPrintf(const Step &S) {
  SmallVector<Value *> Arguments;
  for (Id Operand : S.I.from(First))
    Arguments.push_back(S.Reader.value(Operand));
  return S.callSymbol(
      "printf", FunctionType::get(S.Result, Arguments[0]->getType(), true),
      Arguments);
}

static Value *readFunction(const Step &S, StringRef Name, bool IsSigned) {
  bool IsLastUnsigned =
      is_contained({"nan", "shuffle", "shuffle2", "upsample"}, Name);
  BuiltinArguments Arguments;
  for (size_t N = First, End = S.I.Operands.size(); N < End; ++N)
    Arguments.push_back(
        S.argument(N, IsSigned && !(IsLastUnsigned && N + 1 == End)));
  return S.call(Name, Arguments);
}

Value *readExtended(const Step &S) {
  if (S.I.Op != spv::OpExtInst)
    return nullptr;
  if (StringRef Set = textOf(S.Reader.In.definition(S.I[0]).Operands);
      Set != "OpenCL.std")
    return S.Reader.fail("the SPIR-V instruction set '" + Set +
                         "' is not supported");
  auto Op = OpenCLLIB::Entrypoints(S.I[1]);
  if (const auto *Row =
          findRow(extended::PlainFunctions, &extended::PlainFunction::Op, Op))
    return readFunction(S, Row->Name, true);
  for (const extended::TypedFunction &Row : extended::TypedFunctions)
    if (is_contained({Row.Signed, Row.Unsigned, Row.Float}, Op))
      return readFunction(S, Row.Name, Op != Row.Unsigned);
  switch (Op) {
    using enum OpenCLLIB::Entrypoints;
  case Vloadn:
    return readLoad(S, "vload");
  case Vload_half:
  case Vload_halfn:
    return readLoad(S, "vload_half");
  case Vloada_halfn:
    return readLoad(S, "vloada_half");
  case Vstoren:
    return readStore(S, "vstore");
  case Vstore_half:
  case Vstore_half_r:
  case Vstore_halfn:
  case Vstore_halfn_r:
    return readStore(S, "vstore_half");
  case Vstorea_halfn:
  case Vstorea_halfn_r:
    return readStore(S, "vstorea_half");
  case Prefetch:
    return S.call("prefetch", {S.argument(First).toConst(), S.size(First + 1)});
  case Printf:
    return readPrintf(S);
  default:
    return nullptr;
  }
}

} // namespace oclc::spirv
