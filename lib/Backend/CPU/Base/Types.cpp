#include "Backend/CPU/Base/Types.h"

using namespace llvm;

namespace oclc {

unsigned elementCount(Type *T) {
  const auto *Vector = dyn_cast<FixedVectorType>(T);
  return Vector ? Vector->getNumElements() : 1;
}

SmallVector<Type *> fieldTypes(Type *T) {
  if (T->isArrayTy())
    return SmallVector<Type *>(T->getArrayNumElements(),
                               T->getArrayElementType());
  return SmallVector<Type *>(T->subtypes());
}

bool isPacked(Type *T) {
  unsigned Bits = T->getScalarSizeInBits();
  return T->isPtrOrPtrVectorTy() ||
         (Bits >= 8 && Bits <= 64 && isPowerOf2_32(Bits));
}

} // namespace oclc
