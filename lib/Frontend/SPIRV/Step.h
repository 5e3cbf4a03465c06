// Reading one instruction. Each family of instructions has a file. Those that
// LLVM lacks become calls to OpenCL C's builtins.

#ifndef OCLC_FRONTEND_SPIRV_STEP_H
#define OCLC_FRONTEND_SPIRV_STEP_H

#include "Builtins/Mangling.h"
#include "Frontend/SPIRV/ModuleReader.h"

namespace oclc::spirv {

/// A value with the type that a builtin declares for it.
struct BuiltinArgument {
  /// A number, a vector or an opaque value.
  BuiltinArgument(llvm::Value *Value, bool IsSigned = true);
  BuiltinArgument(llvm::Value *Pointer, llvm::Type *Pointee, bool IsSigned);

  BuiltinArgument toConst() const;
  /// The same as a value of the enumeration \p Name.
  BuiltinArgument named(llvm::StringRef Name) const;

  llvm::Value *Value;
  MangledType Type;
};

using BuiltinArguments = llvm::SmallVector<BuiltinArgument, 6>;

class Step {
public:
  Step(ModuleReader &Reader, const ParsedInstruction &I)
      : Reader(Reader), B(Reader.B), I(I),
        Result(I.Type ? Reader.type(I.Type) : B.getVoidTy()) {}

  llvm::Value *value(size_t N) const { return Reader.value(I[N]); }
  /// An operand of any integer type as a `uint`, or as a `size_t`.
  BuiltinArgument word(size_t N) const;
  BuiltinArgument size(size_t N) const;
  /// A number or a pointer.
  BuiltinArgument argument(size_t N, bool IsSigned = true) const;

  /// Calls an overloaded builtin.
  llvm::CallInst *call(const llvm::Twine &Name, llvm::Type *Returns,
                       llvm::ArrayRef<BuiltinArgument> Arguments) const;
  llvm::CallInst *call(const llvm::Twine &Name,
                       llvm::ArrayRef<BuiltinArgument> Arguments) const {
    return call(Name, Result, Arguments);
  }
  llvm::CallInst *callSymbol(llvm::StringRef Symbol, llvm::FunctionType *Type,
                             llvm::ArrayRef<llvm::Value *> Arguments) const;

  ModuleReader &Reader;
  Builder &B;
  const ParsedInstruction &I;
  llvm::Type *const Result;
};

/// Gives \p F what Clang gives every function.
void makeDeviceFunction(llvm::Function &F);
/// \p Code starts with OpFunction.
llvm::SmallVector<Id> parametersOf(llvm::ArrayRef<ParsedInstruction> Code);
/// "image2d_array", for one.
std::string imageName(const llvm::TargetExtType &Type);

/// Reads any instruction that does not steer control. Never returns null.
llvm::Value *readStep(const Step &S);

// The same for one family. Each returns null for the instructions of others.
llvm::Value *readArithmetic(const Step &S);
llvm::Value *readConversion(const Step &S);
llvm::Value *readComposite(const Step &S);
llvm::Value *readMemory(const Step &S);
llvm::Value *readExtended(const Step &S);
llvm::Value *readAtomic(const Step &S);
llvm::Value *readImage(const Step &S);
llvm::Value *readGroup(const Step &S);
llvm::Value *readExtension(const Step &S);
llvm::Value *readPipe(const Step &S);
llvm::Value *readEnqueue(const Step &S);

/// The values of an OpConstantSampler and of a built-in OpVariable.
llvm::Value *readSampler(const Step &S);
llvm::Value *readBuiltinVariable(const Step &S);

/// "work_group_" or "sub_group_", for the scope in the first operand.
llvm::StringRef groupPrefix(const Step &S);

} // namespace oclc::spirv

#endif
