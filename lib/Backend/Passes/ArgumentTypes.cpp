#include "Backend/Passes/ArgumentTypes.h"

#include "Backend/Passes/KernelDescription.h"
#include "Program/Serialization.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/Argument.h"

using namespace llvm;

namespace oclc {

static bool isValid(const DataType &Type, size_t Records) {
  switch (Type.Kind) {
  case BaseKind::Signed:
  case BaseKind::Unsigned:
  case BaseKind::Real:
    return is_contained({1U, 2U, 4U, 8U}, Type.Size) &&
           is_contained({1U, 2U, 3U, 4U, 8U, 16U}, Type.Width);
  case BaseKind::Record:
    return Type.Record < Records;
  default:
    return Type.Kind <= BaseKind::UnionTag;
  }
}

/// Bitcode may come from anywhere.
static bool isValid(const ArgumentType &Decoded) {
  for (auto [Index, Record] : enumerate(Decoded.Records)) {
    if (!isPowerOf2_64(Record.Alignment))
      return false;
    for (const RecordMember &Member : Record.Members)
      if (!isValid(Member.Type, Index))
        return false;
  }
  return isValid(Decoded.Type, Decoded.Records.size());
}

/// Takes "uint", "float4*" and "float __attribute__((ext_vector_type(4)))*".
static std::optional<DataType> parseType(StringRef Name) {
  constexpr struct {
    StringLiteral Name;
    BaseKind Kind;
    uint64_t Size;
  } Scalars[] = {{"char", BaseKind::Signed, 1}, {"short", BaseKind::Signed, 2},
                 {"int", BaseKind::Signed, 4},  {"long", BaseKind::Signed, 8},
                 {"half", BaseKind::Real, 2},   {"float", BaseKind::Real, 4},
                 {"double", BaseKind::Real, 8}, {"bool", BaseKind::Bool, 1}};
  Name.consume_back("*");
  bool IsUnsigned = Name.consume_front("u");
  for (const auto &Scalar : Scalars) {
    if ((IsUnsigned && Scalar.Kind != BaseKind::Signed) ||
        !Name.consume_front(Scalar.Name))
      continue;
    DataType Type = {.Kind = IsUnsigned ? BaseKind::Unsigned : Scalar.Kind,
                     .Size = Scalar.Size};
    if (Name.consume_front(" __attribute__((ext_vector_type("))
      Name.consume_back(")))");
    if (Name.empty() || (to_integer(Name, Type.Width, 10) &&
                         Type.Kind != BaseKind::Bool && isValid(Type, 0)))
      return Type;
    break;
  }
  return std::nullopt;
}

ArgumentType typeOfArgument(const Argument &Parameter) {
  ArgumentType Recorded;
  Decoder In(argumentString(Parameter, ArgumentTypesMetadata));
  In(Recorded);
  if (In.finished() && isValid(Recorded))
    return Recorded;

  KernelArgument Described = describeArgument(Parameter);
  std::optional<DataType> Named =
      parseType(argumentString(Parameter, "kernel_arg_base_type"));
  if (!Named)
    Named = parseType(Described.TypeName);
  if (Described.Kind == ArgumentKind::Value) {
    if (Named && Named->Size * bit_ceil(Named->Width) == Described.Size)
      return {*Named};
    return {{.Kind = BaseKind::Bytes, .Size = Described.Size}};
  }
  DataType Type = Named.value_or(DataType());
  Type.IsConst = Described.IsConst || Described.Space == ConstantSpace;
  Type.Layers = {DataType::Pointer};
  return {Type};
}

} // namespace oclc
