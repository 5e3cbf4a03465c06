// How Clang's types and address spaces correspond to SPIR-V's.

#ifndef OCLC_SPIRV_TYPES_H
#define OCLC_SPIRV_TYPES_H

#include "SPIRV/Words.h"
#include "llvm/IR/DerivedTypes.h"

namespace oclc::spirv {

spv::StorageClass storageClassOf(unsigned AddressSpace);

/// Clang's `target("spirv.Image", ...)`.
struct ImageType {
  explicit ImageType(const llvm::TargetExtType &Type);

  /// The number of coordinates, without an array's layer.
  unsigned dimensions() const;

  spv::Dim Dim;
  bool IsDepth;
  bool IsArray;
  bool IsMultisampled;
  spv::AccessQualifier Access;
};

/// A scalar or vector type as OpenCL C spells it.
struct NamedType {
  llvm::Type *Type = nullptr;
  bool IsSigned = false;
};

/// Removes a name such as "uint4" from the front of \p Text. The type is null
/// if there is none.
NamedType consumeTypeName(llvm::StringRef &Text, llvm::LLVMContext &Context);
/// \p Type is a scalar or a vector of numbers.
std::string typeName(llvm::Type *Type, bool IsSigned);

} // namespace oclc::spirv

#endif
