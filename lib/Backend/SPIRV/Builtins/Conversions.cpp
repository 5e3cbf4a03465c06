// convert_<type>[_sat][_<rounding>]. SPIR-V's integers have no sign, so the
// source's comes from the mangled name and the result's from the type's name.

#include "Backend/SPIRV/Builtins/BuiltinCall.h"

using namespace llvm;

namespace oclc::spirv {

/// Clamps the argument to the result's range. Translators lose a sign when they
/// read SPIR-V's own saturating conversions between integers.
static Id saturate(const BuiltinCall &Call, bool ToSigned) {
  FunctionWriter &Writer = Call.Writer;
  Type *From = Call.type(0);
  bool FromSigned = Call.isSigned(0);
  unsigned FromBits = From->getScalarSizeInBits();
  unsigned ToBits = Call.Result->getScalarSizeInBits();
  Id Value = Call.value(0);
  auto Limit = [&](spv::Op IsBeyond, int64_t Bound) {
    Id Constant = Writer.integer(From, Bound);
    Id Beyond = Writer.emit(IsBeyond, boolLike(From), {Value, Constant});
    Value = Writer.emit(spv::OpSelect, From, {Beyond, Constant, Value});
  };
  if (FromSigned && (!ToSigned || ToBits < FromBits))
    Limit(spv::OpSLessThan, ToSigned ? minIntN(ToBits) : 0);
  if (ToBits - ToSigned < FromBits - FromSigned)
    Limit(FromSigned ? spv::OpSGreaterThan : spv::OpUGreaterThan,
          maxUIntN(ToBits - ToSigned));
  return Value;
}

std::optional<Id> writeConversionBuiltin(const BuiltinCall &Call) {
  StringRef Rest = Call.Name;
  if (!Rest.consume_front("convert_"))
    return std::nullopt;
  auto [To, ToSigned] = consumeTypeName(Rest, Call.Call.getContext());
  bool Saturates = Rest.consume_front("_sat");
  std::optional<spv::FPRoundingMode> Rounding = consumeRoundingMode(Rest);
  if (To != Call.Result || !Rest.empty())
    return std::nullopt;

  Type *From = Call.type(0);
  bool FromFloat = From->isFPOrFPVectorTy(), ToFloat = To->isFPOrFPVectorTy();
  if (!FromFloat && !ToFloat)
    return Call.Writer.resize(Saturates ? saturate(Call, ToSigned)
                                        : Call.value(0),
                              From, To, Call.isSigned(0));
  if (From == To)
    return Call.value(0);

  spv::Op Op = spv::OpFConvert;
  if (!FromFloat)
    Op = Call.isSigned(0) ? spv::OpConvertSToF : spv::OpConvertUToF;
  else if (!ToFloat)
    Op = ToSigned ? spv::OpConvertFToS : spv::OpConvertFToU;
  Id Result = Call.emit(Op, {Call.value(0)});
  Binary &Out = Call.Writer.Module.Out;
  if (Saturates)
    Out.decorate(Result, spv::DecorationSaturatedConversion);
  if (Rounding)
    Out.decorate(Result, spv::DecorationFPRoundingMode, {*Rounding});
  return Result;
}

} // namespace oclc::spirv
