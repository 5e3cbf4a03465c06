// LLVM's types in SPIR-V.
//
// SPIR-V's pointers are typed. Wherever a pointer is part of another type, is
// stored or is returned, it points to a byte. So a type's layout never depends
// on how it is used.

#ifndef OCLC_BACKEND_SPIRV_WRITER_TYPES_H
#define OCLC_BACKEND_SPIRV_WRITER_TYPES_H

#include "Backend/SPIRV/Writer/Binary.h"
#include "SPIRV/Types.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"

namespace oclc::spirv {

class TypeTable {
public:
  TypeTable(Binary &Out, const llvm::DataLayout &Layout)
      : Out(Out), Layout(Layout) {}

  Id get(llvm::Type *Type);
  /// The type of a value. \p Pointee matters only if \p Type is a pointer.
  Id get(llvm::Type *Type, llvm::Type *Pointee);
  /// A \p Pointee that SPIR-V lacks becomes as many bytes.
  Id pointer(spv::StorageClass Storage, llvm::Type *Pointee);
  /// Whether SPIR-V has \p Type.
  bool has(llvm::Type *Type) const;

private:
  Id lookup(llvm::Type *Type);
  Id declare(llvm::Type *Type);
  Id declareInteger(unsigned Bits);
  Id declareStruct(llvm::StructType *Type);
  Id declareImage(llvm::TargetExtType *Type);
  Id declareOpaque(llvm::TargetExtType *Type);

  Binary &Out;
  const llvm::DataLayout &Layout;
  llvm::DenseMap<llvm::Type *, Id> Types;
  llvm::DenseMap<std::pair<llvm::Type *, unsigned>, Id> Pointers;
};

} // namespace oclc::spirv

#endif
