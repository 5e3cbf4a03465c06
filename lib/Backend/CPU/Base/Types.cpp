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

void appendElements(IRBuilderBase &B, Value *V,
                    SmallVectorImpl<Value *> &Elements) {
  if (!V->getType()->isVectorTy())
    return Elements.push_back(V);
  for (unsigned Index = 0; Index < elementCount(V->getType()); ++Index)
    Elements.push_back(B.CreateExtractElement(V, Index));
}

Value *assemble(IRBuilderBase &B, Type *T,
                function_ref<Value *(unsigned)> Element) {
  if (!T->isVectorTy())
    return Element(0);
  Value *Vector = PoisonValue::get(T);
  for (unsigned Index = 0; Index < elementCount(T); ++Index)
    Vector = B.CreateInsertElement(Vector, Element(Index), Index);
  return Vector;
}

} // namespace oclc
