// SPIR-V as an input.

#ifndef OCLC_FRONTEND_SPIRVREADER_H
#define OCLC_FRONTEND_SPIRVREADER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace oclc {

/// The value of a specialisation constant.
struct SpecConstantValue {
  uint32_t Id;
  /// The value's bits, zero-extended. A boolean is true unless they are 0.
  uint64_t Bits;
};

/// Validates and translates a module, and gives it the form that the front end
/// makes from source: builtins are calls by Clang's mangled names.
llvm::Expected<std::unique_ptr<llvm::Module>>
readSPIRV(llvm::MemoryBufferRef Input,
          llvm::ArrayRef<SpecConstantValue> SpecConstants,
          llvm::LLVMContext &Context, bool KeepsLines = false);

} // namespace oclc

#endif
