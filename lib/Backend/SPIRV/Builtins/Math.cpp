// Math, common, geometric and integer functions, nearly all of which are in the
// OpenCL.std instruction set.

#include "Backend/SPIRV/Builtins/BuiltinCall.h"

using namespace llvm;
using namespace OpenCLLIB;

namespace oclc::spirv {

static constexpr struct {
  StringLiteral Name;
  Entrypoints Op;
} ForAnyType[] = {
    // clang-format off
    {"acos", Acos}, {"acosh", Acosh}, {"acospi", Acospi}, {"asin", Asin},
    {"asinh", Asinh}, {"asinpi", Asinpi}, {"atan", Atan}, {"atan2", Atan2},
    {"atanh", Atanh}, {"atanpi", Atanpi}, {"atan2pi", Atan2pi}, {"cbrt", Cbrt},
    {"ceil", Ceil}, {"copysign", Copysign}, {"cos", Cos}, {"cosh", Cosh},
    {"cospi", Cospi}, {"erfc", Erfc}, {"erf", Erf}, {"exp", Exp},
    {"exp2", Exp2}, {"exp10", Exp10}, {"expm1", Expm1}, {"fabs", Fabs},
    {"fdim", Fdim}, {"floor", Floor}, {"fma", Fma}, {"fmax", Fmax},
    {"fmin", Fmin}, {"fmod", Fmod}, {"fract", Fract}, {"frexp", Frexp},
    {"hypot", Hypot}, {"ilogb", Ilogb}, {"ldexp", Ldexp}, {"lgamma", Lgamma},
    {"lgamma_r", Lgamma_r}, {"log", Log}, {"log2", OpenCLLIB::Log2}, {"log10", Log10},
    {"log1p", Log1p}, {"logb", Logb}, {"mad", Mad}, {"maxmag", Maxmag},
    {"minmag", Minmag}, {"modf", Modf}, {"nan", Nan}, {"nextafter", Nextafter},
    {"pow", Pow}, {"pown", Pown}, {"powr", Powr}, {"remainder", Remainder},
    {"remquo", Remquo}, {"rint", Rint}, {"rootn", Rootn}, {"round", Round},
    {"rsqrt", Rsqrt}, {"sin", Sin}, {"sincos", Sincos}, {"sinh", Sinh},
    {"sinpi", Sinpi}, {"sqrt", Sqrt}, {"tan", Tan}, {"tanh", Tanh},
    {"tanpi", Tanpi}, {"tgamma", Tgamma}, {"trunc", Trunc},
    {"half_cos", Half_cos}, {"half_divide", Half_divide},
    {"half_exp", Half_exp}, {"half_exp2", Half_exp2},
    {"half_exp10", Half_exp10}, {"half_log", Half_log},
    {"half_log2", Half_log2}, {"half_log10", Half_log10},
    {"half_powr", Half_powr}, {"half_recip", Half_recip},
    {"half_rsqrt", Half_rsqrt}, {"half_sin", Half_sin},
    {"half_sqrt", Half_sqrt}, {"half_tan", Half_tan},
    {"native_cos", Native_cos}, {"native_divide", Native_divide},
    {"native_exp", Native_exp}, {"native_exp2", Native_exp2},
    {"native_exp10", Native_exp10}, {"native_log", Native_log},
    {"native_log2", Native_log2}, {"native_log10", Native_log10},
    {"native_powr", Native_powr}, {"native_recip", Native_recip},
    {"native_rsqrt", Native_rsqrt}, {"native_sin", Native_sin},
    {"native_sqrt", Native_sqrt}, {"native_tan", Native_tan},
    {"degrees", Degrees}, {"mix", Mix}, {"radians", Radians}, {"step", Step},
    {"smoothstep", Smoothstep}, {"sign", Sign}, {"cross", Cross},
    {"distance", Distance}, {"length", Length}, {"normalize", Normalize},
    {"fast_distance", Fast_distance}, {"fast_length", Fast_length},
    {"fast_normalize", Fast_normalize}, {"clz", Clz}, {"ctz", Ctz},
    {"rotate", Rotate}, {"popcount", Popcount}, {"bitselect", Bitselect},
    {"select", Select}, {"shuffle", Shuffle}, {"shuffle2", Shuffle2}
    // clang-format on
};

/// The first argument's type decides.
static constexpr struct {
  StringLiteral Name;
  Entrypoints Signed;
  Entrypoints Unsigned;
  Entrypoints Float = Signed;
} ByType[] = {
    {"min", SMin, UMin, FMin_common},
    {"max", SMax, UMax, FMax_common},
    {"clamp", SClamp, UClamp, FClamp},
    {"abs", SAbs, UAbs},
    {"abs_diff", SAbs_diff, UAbs_diff},
    {"add_sat", SAdd_sat, UAdd_sat},
    {"sub_sat", SSub_sat, USub_sat},
    {"hadd", SHadd, UHadd},
    {"rhadd", SRhadd, URhadd},
    {"mul_hi", SMul_hi, UMul_hi},
    {"mad_hi", SMad_hi, UMad_hi},
    {"mad_sat", SMad_sat, UMad_sat},
    {"mul24", SMul24, UMul24},
    {"mad24", SMad24, UMad24},
    {"upsample", S_Upsample, U_Upsample},
};

static constexpr struct {
  StringLiteral Name;
  spv::Op Op;
} BitOperations[] = {
    {"bitfield_insert", spv::OpBitFieldInsert},
    {"bitfield_extract_signed", spv::OpBitFieldSExtract},
    {"bitfield_extract_unsigned", spv::OpBitFieldUExtract},
    {"bit_reverse", spv::OpBitReverse},
};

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
  if (const auto *Row = findRow(ForAnyType, Call.Name))
    return writeExtended(Call, Row->Op);
  if (const auto *Row = findRow(ByType, Call.Name))
    return writeExtended(Call, Call.Result->isFPOrFPVectorTy() ? Row->Float
                               : Call.isSigned(0)              ? Row->Signed
                                                               : Row->Unsigned);
  if (const auto *Row = findRow(BitOperations, Call.Name)) {
    Call.require(spv::CapabilityBitInstructions);
    return Call.emit(Row->Op, Call.values());
  }
  return writeDot(Call);
}

} // namespace oclc::spirv
