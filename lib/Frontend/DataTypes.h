// The type of a kernel's argument, as far as a host needs it to lay out data.
//
// For an argument that is more than a scalar, a vector or a pointer to one, the
// front end keeps an encoded ArgumentType in the kernel's metadata. Objects
// hold that, so a change of the encoding needs a new name for it.

#ifndef OCLC_FRONTEND_DATATYPES_H
#define OCLC_FRONTEND_DATATYPES_H

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace oclc {

/// Has a string for each argument, which may be empty.
inline constexpr char ArgumentTypesMetadata[] = "oclc.argument_types";

enum class BaseKind : uint8_t {
  Void,
  Bool,
  Signed,
  Unsigned,
  Real,
  /// What C has no name for.
  Bytes,
  Record,
  /// A struct or a union that a member points to. Only its tag is given.
  StructTag,
  UnionTag,
};

/// A base type within any number of pointers and arrays.
struct DataType {
  static constexpr uint64_t Pointer = UINT64_MAX, ConstPointer = Pointer - 1;
  static bool isPointer(uint64_t Layer) { return Layer >= ConstPointer; }
  bool hasPointer() const { return std::ranges::any_of(Layers, isPointer); }

  BaseKind Kind = BaseKind::Void;
  bool IsConst = false;
  /// Of a scalar, of one element of a vector, or of Bytes.
  uint64_t Size = 0;
  /// The elements of a vector, or 1.
  uint32_t Width = 1;
  /// The index in ArgumentType::Records.
  uint32_t Record = 0;
  std::string Tag;
  /// From the outside in: a kind of pointer, or the length of an array.
  std::vector<uint64_t> Layers;
};

struct RecordMember {
  /// Empty for an anonymous struct or union.
  std::string Name;
  /// As the source spells it.
  std::string TypeName;
  DataType Type;
  uint64_t Offset = 0;
  uint64_t Size = 0;
};

struct RecordLayout {
  /// Its tag, or else its typedef, or else empty.
  std::string Name;
  bool IsTagged = false;
  bool IsUnion = false;
  /// The other typedefs by which it was reached.
  std::vector<std::string> Aliases;
  uint64_t Size = 0;
  uint64_t Alignment = 1;
  /// Those of base classes come first. Bit-fields are left out.
  std::vector<RecordMember> Members;
};

struct ArgumentType {
  DataType Type;
  /// Each has the indices only of earlier ones.
  std::vector<RecordLayout> Records;
};

template <class Coder> void members(Coder &C, DataType &T) {
  C(T.Kind, T.IsConst, T.Size, T.Width, T.Record, T.Tag, T.Layers);
}
template <class Coder> void members(Coder &C, RecordMember &M) {
  C(M.Name, M.TypeName, M.Type, M.Offset, M.Size);
}
template <class Coder> void members(Coder &C, RecordLayout &R) {
  C(R.Name, R.IsTagged, R.IsUnion, R.Aliases, R.Size, R.Alignment, R.Members);
}
template <class Coder> void members(Coder &C, ArgumentType &A) {
  C(A.Type, A.Records);
}

} // namespace oclc

#endif
