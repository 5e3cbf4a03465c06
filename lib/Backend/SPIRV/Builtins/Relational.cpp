// Relational functions give integers in OpenCL C, and booleans in SPIR-V.

#include "Backend/SPIRV/Builtins/BuiltinCall.h"

using namespace llvm;

namespace oclc::spirv {

static constexpr struct {
  StringLiteral Name;
  spv::Op Op;
} Tests[] = {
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

std::optional<Id> writeRelationalBuiltin(const BuiltinCall &Call) {
  if (const auto *Test = findRow(Tests, Call.Name))
    return Call.emitTest(Test->Op, Call.values());
  if (Call.Name != "any" && Call.Name != "all")
    return std::nullopt;
  // These look at each element's most significant bit.
  Type *Type = Call.type(0);
  WordList BelowZero = {Call.value(0), Call.Writer.integer(Type, 0)};
  if (!Type->isVectorTy())
    return Call.emitTest(spv::OpSLessThan, BelowZero);
  return Call.emitTest(
      Call.Name == "any" ? spv::OpAny : spv::OpAll,
      {Call.Writer.emit(spv::OpSLessThan, boolLike(Type), BelowZero)});
}

} // namespace oclc::spirv
