// Math, common, geometric and integer functions, nearly all of which are in the
// OpenCL.std instruction set.

#include "Backend/SPIRV/Builtins/BuiltinCall.h"
#include "SPIRV/MathTable.h"

using namespace llvm;
using namespace OpenCLLIB;

namespace oclc::spirv {

/// OpenCL C lets some arguments be scalar beside vectors; SPIR-V does not.
static Id writeExtended(const BuiltinCall &Call, Entrypoints Op) {
  WordList Operands;
  for (unsigned N = 0; N < Call.size(); ++N)
    Operands.push_back(Call.type(N)->isPointerTy()
                           ? Call.typedPointer(N)
                           : Call.Writer.splat(Call.argument(N), Call.Result));
  return Call.emitExtended(Op, Operands);
}

static Id writeIntegerDot(const BuiltinCall &Call, bool IsFirstSigned,
                          bool IsSecondSigned) {
  bool IsPacked = !Call.type(0)->isVectorTy(), Accumulates = Call.size() == 3;
  Call.require(spv::CapabilityDotProduct);
  Call.require(IsPacked ? spv::CapabilityDotProductInput4x8BitPacked
                        : spv::CapabilityDotProductInput4x8Bit);
  WordList Operands = {Call.value(0), Call.value(1)};
  // Of mixed factors, the signed one comes first.
  if (IsSecondSigned && !IsFirstSigned)
    std::swap(Operands[0], Operands[1]);
  Operands.append(Call.values(2));
  if (IsPacked)
    Operands.push_back(spv::PackedVectorFormatPackedVectorFormat4x8Bit);
  static constexpr spv::Op Ops[2][3] = {
      {spv::OpUDot, spv::OpSUDot, spv::OpSDot},
      {spv::OpUDotAccSat, spv::OpSUDotAccSat, spv::OpSDotAccSat}};
  return Call.emit(Ops[Accumulates][IsFirstSigned + IsSecondSigned], Operands);
}

static std::optional<Id> writeDot(const BuiltinCall &Call) {
  StringRef Rest = Call.Name;
  if (!Rest.consume_front("dot"))
    return std::nullopt;
  if (Rest.empty() && Call.Result->isFloatingPointTy())
    return Call.emit(Call.type(0)->isVectorTy() ? spv::OpDot : spv::OpFMul,
                     Call.values());
  Rest.consume_front("_acc_sat");
  if (Rest.empty())
    return writeIntegerDot(Call, Call.isSigned(0), Call.isSigned(1));
  if (Rest.consume_front("_4x8packed_") && Rest.size() > 2)
    return writeIntegerDot(Call, Rest[0] == 's', Rest[1] == 's');
  return std::nullopt;
}

std::optional<Id> writeMathBuiltin(const BuiltinCall &Call) {
  if (const auto *Row = findRow(extended::PlainFunctions, Call.Name))
    return writeExtended(Call, Row->Op);
  if (const auto *Row = findRow(extended::TypedFunctions, Call.Name))
    return writeExtended(Call, Call.Result->isFPOrFPVectorTy() ? Row->Float
                               : Call.isSigned(0)              ? Row->Signed
                                                               : Row->Unsigned);
  if (const auto *Row = findRow(BitFunctions, Call.Name)) {
    Call.require(spv::CapabilityBitInstructions);
    return Call.emit(Row->Op, Call.values());
  }
  return writeDot(Call);
}

} // namespace oclc::spirv
