// The instructions of the math, integer and relational functions.

#ifndef OCLC_SPIRV_MATHTABLE_H
#define OCLC_SPIRV_MATHTABLE_H

#include "SPIRV/Words.h"

#include <spirv/unified1/OpenCL.std.h>

namespace oclc::spirv {

namespace extended {
using enum OpenCLLIB::Entrypoints;

inline constexpr struct PlainFunction {
  llvm::StringLiteral Name;
  OpenCLLIB::Entrypoints Op;
} PlainFunctions[] = {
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
    {"lgamma_r", Lgamma_r}, {"log", Log}, {"log2", Log2}, {"log10", Log10},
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
inline constexpr struct TypedFunction {
  llvm::StringLiteral Name;
  OpenCLLIB::Entrypoints Signed;
  OpenCLLIB::Entrypoints Unsigned;
  OpenCLLIB::Entrypoints Float = Signed;
} TypedFunctions[] = {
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
} // namespace extended

inline constexpr struct BitFunction {
  llvm::StringLiteral Name;
  spv::Op Op;
} BitFunctions[] = {
    {"bitfield_insert", spv::OpBitFieldInsert},
    {"bitfield_extract_signed", spv::OpBitFieldSExtract},
    {"bitfield_extract_unsigned", spv::OpBitFieldUExtract},
    {"bit_reverse", spv::OpBitReverse},
};

inline constexpr struct FloatTest {
  llvm::StringLiteral Name;
  spv::Op Op;
} FloatTests[] = {
    {"isequal", spv::OpFOrdEqual},
    {"isnotequal", spv::OpFUnordNotEqual},
    {"isgreater", spv::OpFOrdGreaterThan},
    {"isgreaterequal", spv::OpFOrdGreaterThanEqual},
    {"isless", spv::OpFOrdLessThan},
    {"islessequal", spv::OpFOrdLessThanEqual},
    {"islessgreater", spv::OpFOrdNotEqual},
    {"isordered", spv::OpOrdered},
    {"isunordered", spv::OpUnordered},
    {"isfinite", spv::OpIsFinite},
    {"isinf", spv::OpIsInf},
    {"isnan", spv::OpIsNan},
    {"isnormal", spv::OpIsNormal},
    {"signbit", spv::OpSignBitSet},
};

/// In the order of spv::FPRoundingMode.
inline constexpr llvm::StringLiteral RoundingSuffixes[] = {"_rte", "_rtz",
                                                           "_rtp", "_rtn"};

} // namespace oclc::spirv

#endif
