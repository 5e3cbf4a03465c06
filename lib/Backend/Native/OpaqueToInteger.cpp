#include "Backend/Native/OpaqueToInteger.h"

using namespace llvm;

namespace oclc {

Type *OpaqueToInteger::remapType(Type *T) {
  if (T->isTargetExtTy())
    return Type::getInt64Ty(T->getContext());
  if (T->subtypes().empty() || T->isVectorTy())
    return T;
  SmallVector<Type *> Parts;
  for (Type *Part : T->subtypes())
    Parts.push_back(remapType(Part));
  if (equal(Parts, T->subtypes()))
    return T;
  if (T->isArrayTy())
    return ArrayType::get(Parts.front(), T->getArrayNumElements());
  if (const auto *Signature = dyn_cast<FunctionType>(T))
    return FunctionType::get(Parts.front(), ArrayRef(Parts).drop_front(),
                             Signature->isVarArg());
  return StructType::get(T->getContext(), Parts,
                         cast<StructType>(T)->isPacked());
}

} // namespace oclc
