#include "Backend/SPIRV/Builtins/BuiltinCall.h"
#include "SPIRV/MathTable.h"

using namespace llvm;

namespace oclc::spirv {

Value *BuiltinCall::argument(unsigned N) const {
  if (N < size())
    return Call.getArgOperand(N);
  Writer.fail("this overload of '" + Name + "' is declared but not defined");
  return Constant::getNullValue(Writer.WordType);
}

WordList BuiltinCall::values(unsigned N) const {
  WordList Values;
  for (; N < size(); ++N)
    Values.push_back(value(N));
  return Values;
}

Id BuiltinCall::typedPointer(unsigned N) const {
  LLVMContext &Context = Call.getContext();
  MangledType Mangled = N < Parameters.size() ? Parameters[N] : MangledType();
  Type *Pointee = Writer.ByteType;
  if (Mangled.Element == MangledType::Float)
    Pointee = Mangled.Bits == 16   ? Type::getHalfTy(Context)
              : Mangled.Bits == 32 ? Type::getFloatTy(Context)
                                   : Type::getDoubleTy(Context);
  else if (Mangled.Element == MangledType::Signed ||
           Mangled.Element == MangledType::Unsigned)
    Pointee = Type::getIntNTy(Context, Mangled.Bits);
  if (Mangled.Width > 1)
    Pointee = FixedVectorType::get(Pointee, Mangled.Width);
  return Writer.address(argument(N), Pointee);
}

bool BuiltinCall::isSigned(unsigned N) const {
  return N < Parameters.size() && Parameters[N].Element == MangledType::Signed;
}

std::optional<uint64_t> BuiltinCall::constant(unsigned N) const {
  if (auto *Integer = dyn_cast<ConstantInt>(argument(N)))
    return Integer->getZExtValue();
  return std::nullopt;
}

Id BuiltinCall::emit(spv::Op Op, Words Operands) const {
  if (!Result->isVoidTy())
    return Writer.emit(Op, Result, Operands);
  Writer.emitEffect(Op, Operands);
  return 0;
}

Id BuiltinCall::emitTest(spv::Op Op, Words Operands, int VectorTrue) const {
  Id Test = Writer.emit(Op, boolLike(Result), Operands);
  if (Result->isIntegerTy(1))
    return Test;
  return Writer.boolToInteger(Test, Result,
                              Result->isVectorTy() ? VectorTrue : 1);
}

void BuiltinCall::require(spv::Capability Capability) const {
  Writer.Module.requireVersion(firstVersionWith(Capability), Call,
                               "'" + Name + "'");
  Writer.Module.Out.require(Capability);
}

std::optional<spv::FPRoundingMode> consumeRoundingMode(StringRef &Text) {
  for (auto [Mode, Suffix] : enumerate(RoundingSuffixes))
    if (Text.consume_front(Suffix))
      return spv::FPRoundingMode(Mode);
  return std::nullopt;
}

std::optional<spv::Scope> consumeGroupScope(StringRef &Text) {
  if (Text.consume_front("work_group_"))
    return spv::ScopeWorkgroup;
  if (Text.consume_front("sub_group_"))
    return spv::ScopeSubgroup;
  return std::nullopt;
}

std::optional<Id> writeBuiltin(FunctionWriter &Writer, CallInst &Call,
                               Function &Callee) {
  StringRef Symbol = Callee.getName();
  if (Callee.isIntrinsic())
    return writeIntrinsic({Writer, Call, {Symbol}});
  // Clang mangles all builtins but printf and those that it has rewritten.
  std::optional<BuiltinSignature> Signature =
      Symbol.starts_with("__") || Symbol == "printf" ? BuiltinSignature{Symbol}
                                                     : demangleBuiltin(Symbol);
  if (!Signature)
    return std::nullopt;
  BuiltinCall Builtin(Writer, Call, std::move(*Signature));
  for (auto *WriteFamily :
       {writeWorkItemBuiltin, writeMathBuiltin, writeRelationalBuiltin,
        writeConversionBuiltin, writeMemoryBuiltin, writeSynchronizationBuiltin,
        writeImageBuiltin, writeGroupBuiltin, writePipeBuiltin,
        writeEnqueueBuiltin, writeExtensionBuiltin})
    if (std::optional<Id> Result = WriteFamily(Builtin))
      return Result;
  return std::nullopt;
}

} // namespace oclc::spirv
