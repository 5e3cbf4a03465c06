#include "SPIRV/Types.h"
#include "Program/KernelInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace oclc::spirv {

spv::StorageClass storageClassOf(unsigned AddressSpace) {
  switch (AddressSpace) {
  case PrivateSpace:
    return spv::StorageClassFunction;
  case ConstantSpace:
    return spv::StorageClassUniformConstant;
  case LocalSpace:
    return spv::StorageClassWorkgroup;
  case GenericSpace:
    return spv::StorageClassGeneric;
  default:
    return spv::StorageClassCrossWorkgroup;
  }
}

ImageType::ImageType(const TargetExtType &Type)
    : Dim(spv::Dim(Type.getIntParameter(0))), IsDepth(Type.getIntParameter(1)),
      IsArray(Type.getIntParameter(2)), IsMultisampled(Type.getIntParameter(3)),
      Access(spv::AccessQualifier(Type.getIntParameter(6))) {}

unsigned ImageType::dimensions() const {
  return Dim == spv::Dim3D ? 3 : Dim == spv::Dim2D ? 2 : 1;
}

NamedType consumeTypeName(StringRef &Text, LLVMContext &Context) {
  StringRef Name = Text.take_while(isAlpha);
  Type *Scalar = StringSwitch<Type *>(Name)
                     .Cases({"char", "uchar"}, Type::getInt8Ty(Context))
                     .Cases({"short", "ushort"}, Type::getInt16Ty(Context))
                     .Cases({"int", "uint"}, Type::getInt32Ty(Context))
                     .Cases({"long", "ulong"}, Type::getInt64Ty(Context))
                     .Case("half", Type::getHalfTy(Context))
                     .Case("float", Type::getFloatTy(Context))
                     .Case("double", Type::getDoubleTy(Context))
                     .Default(nullptr);
  if (!Scalar)
    return {};
  Text = Text.drop_front(Name.size());
  unsigned Width;
  bool IsScalar = Text.consumeInteger(10, Width) || Width == 0;
  return {IsScalar ? Scalar : FixedVectorType::get(Scalar, Width),
          !Name.starts_with("u")};
}

std::string typeName(Type *Type, bool IsSigned) {
  unsigned Bits = Type->getScalarSizeInBits();
  std::string Name;
  if (Type->isFPOrFPVectorTy())
    Name = Bits == 16 ? "half" : Bits == 32 ? "float" : "double";
  else
    (Name = IsSigned ? "" : "u") += Bits <= 8    ? "char"
                                    : Bits == 16 ? "short"
                                    : Bits == 32 ? "int"
                                                 : "long";
  if (auto *Vector = dyn_cast<FixedVectorType>(Type))
    Name += utostr(Vector->getNumElements());
  return Name;
}

} // namespace oclc::spirv
