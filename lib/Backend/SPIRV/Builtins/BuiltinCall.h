// Calls to builtins become instructions. Each family has a file, with a table
// of its names.

#ifndef OCLC_BACKEND_SPIRV_BUILTINS_BUILTINCALL_H
#define OCLC_BACKEND_SPIRV_BUILTINS_BUILTINCALL_H

#include "Backend/SPIRV/Writer/FunctionWriter.h"
#include "Builtins/Mangling.h"

#include <optional>

namespace oclc::spirv {

/// One call that is being written.
class BuiltinCall {
public:
  BuiltinCall(FunctionWriter &Writer, llvm::CallInst &Call,
              BuiltinSignature Signature)
      : Writer(Writer), Call(Call), Name(Signature.Name),
        Result(Call.getType()), Parameters(std::move(Signature.Parameters)) {}

  BuiltinCall renamed(llvm::StringRef Other) const {
    return {Writer, Call, {Other, Parameters}};
  }

  unsigned size() const { return Call.arg_size(); }
  llvm::Value *argument(unsigned N) const;
  llvm::Type *type(unsigned N) const { return argument(N)->getType(); }
  Id value(unsigned N) const { return Writer.value(argument(N)); }
  /// The arguments from the Nth on.
  WordList values(unsigned N = 0) const;
  /// A pointer argument, with the pointee that the builtin is declared with.
  Id typedPointer(unsigned N) const;
  /// Of an integer argument, or the integer that it points to.
  bool isSigned(unsigned N) const;
  std::optional<uint64_t> constant(unsigned N) const;

  /// Emits an instruction of the call's own type.
  Id emit(spv::Op Op, Words Operands) const;
  Id emitExtended(OpenCLLIB::Entrypoints Op, Words Operands) const {
    return Writer.emitExtended(Op, Result, Operands);
  }
  /// Emits an instruction that gives a boolean, for a call that may give an
  /// integer: 1 for true in a scalar, and \p VectorTrue in a vector.
  Id emitTest(spv::Op Op, Words Operands, int VectorTrue = -1) const;
  void require(spv::Capability Capability) const;

  FunctionWriter &Writer;
  llvm::CallInst &Call;
  const llvm::StringRef Name;
  llvm::Type *const Result;

private:
  const llvm::SmallVector<MangledType, 4> Parameters;
};

/// Returns nothing, and writes nothing, if \p Callee is not a builtin.
std::optional<Id> writeBuiltin(FunctionWriter &Writer, llvm::CallInst &Call,
                               llvm::Function &Callee);

// The same for one family.
std::optional<Id> writeWorkItemBuiltin(const BuiltinCall &Call);
std::optional<Id> writeMathBuiltin(const BuiltinCall &Call);
std::optional<Id> writeRelationalBuiltin(const BuiltinCall &Call);
std::optional<Id> writeConversionBuiltin(const BuiltinCall &Call);
std::optional<Id> writeMemoryBuiltin(const BuiltinCall &Call);
std::optional<Id> writeSynchronizationBuiltin(const BuiltinCall &Call);
std::optional<Id> writeImageBuiltin(const BuiltinCall &Call);
std::optional<Id> writeGroupBuiltin(const BuiltinCall &Call);
std::optional<Id> writePipeBuiltin(const BuiltinCall &Call);
std::optional<Id> writeEnqueueBuiltin(const BuiltinCall &Call);
std::optional<Id> writeExtensionBuiltin(const BuiltinCall &Call);

Id writeIntrinsic(const BuiltinCall &Call);

/// Removes a suffix such as "_rtz" from the front of \p Text.
std::optional<spv::FPRoundingMode> consumeRoundingMode(llvm::StringRef &Text);
/// Removes "work_group_" or "sub_group_" from the front of \p Text.
std::optional<spv::Scope> consumeGroupScope(llvm::StringRef &Text);

} // namespace oclc::spirv

#endif
