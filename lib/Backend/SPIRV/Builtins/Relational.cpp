// Relational functions give integers in OpenCL C, and booleans in SPIR-V.

#include "Backend/SPIRV/Builtins/BuiltinCall.h"
#include "SPIRV/MathTable.h"

using namespace llvm;

namespace oclc::spirv {

std::optional<Id> writeRelationalBuiltin(const BuiltinCall &Call) {
  if (const auto *Test = findRow(FloatTests, Call.Name))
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
