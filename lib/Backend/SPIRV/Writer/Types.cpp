#include "Backend/SPIRV/Writer/Types.h"
#include "Backend/SPIRV/Passes/LegalTypes.h"

using namespace llvm;

namespace oclc::spirv {

Id TypeTable::get(Type *Type) {
  if (Type->isHalfTy())
    Out.require(spv::CapabilityFloat16);
  return lookup(Type);
}

Id TypeTable::get(Type *Type, llvm::Type *Pointee) {
  if (!Type->isPointerTy())
    return get(Type);
  return pointer(storageClassOf(Type->getPointerAddressSpace()), Pointee);
}

Id TypeTable::pointer(spv::StorageClass Storage, Type *Pointee) {
  if (Id Known = Pointers.lookup({Pointee, Storage}))
    return Known;
  if (Storage == spv::StorageClassGeneric)
    Out.require(spv::CapabilityGenericPointer);
  // A device without cl_khr_fp16 still has pointers to half.
  if (Pointee->isHalfTy())
    Out.require(spv::CapabilityFloat16Buffer);
  Type *Stored = Pointee;
  if (!has(Pointee)) {
    uint64_t Size = Pointee->isSized() ? Layout.getTypeAllocSize(Pointee) : 0;
    Stored = StructType::get(ArrayType::get(
        Type::getInt8Ty(Pointee->getContext()), std::max<uint64_t>(Size, 1)));
  }
  Id Result = Out.intern(spv::OpTypePointer, 0, {Storage, lookup(Stored)});
  return Pointers[{Pointee, Storage}] = Result;
}

bool TypeTable::has(Type *Type) const {
  return Types.contains(Type) || isLegal(Type);
}

Id TypeTable::lookup(Type *Type) {
  if (Id Known = Types.lookup(Type))
    return Known;
  Id Result = declare(Type);
  return Types[Type] = Result;
}

Id TypeTable::declare(Type *Type) {
  switch (Type->getTypeID()) {
  case Type::VoidTyID:
    return Out.declare(spv::OpTypeVoid, 0, {});
  case Type::IntegerTyID:
    return declareInteger(Type->getIntegerBitWidth());
  case Type::DoubleTyID:
    Out.require(spv::CapabilityFloat64);
    [[fallthrough]];
  case Type::HalfTyID:
  case Type::FloatTyID:
    return Out.declare(spv::OpTypeFloat, 0, {Type->getScalarSizeInBits()});
  case Type::PointerTyID:
    return get(Type, Type::getInt8Ty(Type->getContext()));
  case Type::FixedVectorTyID: {
    unsigned Width = cast<FixedVectorType>(Type)->getNumElements();
    if (Width > 4)
      Out.require(spv::CapabilityVector16);
    return Out.declare(spv::OpTypeVector, 0,
                       {get(Type->getScalarType()), Width});
  }
  case Type::ArrayTyID: {
    uint64_t Length = Type->getArrayNumElements();
    WordList Literal = {Lo_32(Length)};
    if (Hi_32(Length))
      Literal.push_back(Hi_32(Length));
    Id LengthType =
        get(Type::getIntNTy(Type->getContext(), 32 * Literal.size()));
    return Out.declare(spv::OpTypeArray, 0,
                       {get(Type->getArrayElementType()),
                        Out.intern(spv::OpConstant, LengthType, Literal)});
  }
  case Type::StructTyID:
    return declareStruct(cast<StructType>(Type));
  case Type::TargetExtTyID:
    return declareOpaque(cast<TargetExtType>(Type));
  default:
    llvm_unreachable("the passes leave only legal types");
  }
}

Id TypeTable::declareInteger(unsigned Bits) {
  if (Bits == 1)
    return Out.declare(spv::OpTypeBool, 0, {});
  if (Bits != 32)
    Out.require(Bits == 8    ? spv::CapabilityInt8
                : Bits == 16 ? spv::CapabilityInt16
                             : spv::CapabilityInt64);
  return Out.declare(spv::OpTypeInt, 0, {Bits, /*Signedness=*/0});
}

Id TypeTable::declareStruct(StructType *Type) {
  WordList Members;
  for (llvm::Type *Member : Type->elements())
    Members.push_back(get(Member));
  Id Result = Out.declare(spv::OpTypeStruct, 0, Members);
  if (Type->isPacked())
    Out.decorate(Result, spv::DecorationCPacked);
  if (Type->hasName())
    Out.name(Result, Type->getName());
  return Result;
}

Id TypeTable::declareImage(TargetExtType *Type) {
  ImageType Image(*Type);
  Out.require(spv::CapabilityImageBasic);
  if (Image.Dim == spv::Dim1D)
    Out.require(spv::CapabilitySampled1D);
  if (Image.Dim == spv::DimBuffer)
    Out.require(spv::CapabilitySampledBuffer);
  if (Image.Access == spv::AccessQualifierReadWrite)
    Out.require(spv::CapabilityImageReadWrite);
  // Clang lists the parameters in the order of OpTypeImage.
  WordList Operands = {get(Type->getTypeParameter(0))};
  append_range(Operands, Type->int_params());
  return Out.declare(spv::OpTypeImage, 0, Operands);
}

Id TypeTable::declareOpaque(TargetExtType *Type) {
  static constexpr struct {
    StringLiteral Name;
    spv::Op Op;
    spv::Capability Capability;
  } Table[] = {
      {"spirv.Sampler", spv::OpTypeSampler, spv::CapabilityImageBasic},
      {"spirv.Event", spv::OpTypeEvent, spv::CapabilityKernel},
      {"spirv.DeviceEvent", spv::OpTypeDeviceEvent,
       spv::CapabilityDeviceEnqueue},
      {"spirv.Queue", spv::OpTypeQueue, spv::CapabilityDeviceEnqueue},
      {"spirv.Pipe", spv::OpTypePipe, spv::CapabilityPipes},
      {"spirv.ReserveId", spv::OpTypeReserveId, spv::CapabilityPipes},
  };
  for (const auto &Row : Table)
    if (Row.Name == Type->getName()) {
      Out.require(Row.Capability);
      return Out.declare(Row.Op, 0, Type->int_params());
    }
  return declareImage(Type);
}

} // namespace oclc::spirv
