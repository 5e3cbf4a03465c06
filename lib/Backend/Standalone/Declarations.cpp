#include "Backend/Standalone/Declarations.h"

#include "Backend/Standalone/Names.h"
#include "Program/Serialization.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace oclc {

static std::string keywordOf(const RecordLayout &Record) {
  return Record.IsUnion ? "union " : "struct ";
}

static std::string alignedTo(uint64_t Alignment) {
  return " __attribute__((aligned(" + utostr(Alignment) + ")))";
}

/// As in "const float (*Name)[3]".
static std::string declare(StringRef Base, const DataType &Type,
                           std::string Name) {
  bool AfterPointer = false;
  for (uint64_t Layer : Type.Layers) {
    if (DataType::isPointer(Layer))
      Name.insert(0, AfterPointer && Layer == DataType::ConstPointer ? "*const "
                                                                     : "*");
    else
      Name = (Name.starts_with('*') ? "(" + Name + ")" : Name) + "[" +
             utostr(Layer) + "]";
    AfterPointer |= DataType::isPointer(Layer);
  }
  return (Type.IsConst ? "const " : "") + Base.str() +
         (Name.empty() ? "" : " " + Name);
}

static std::string scalarName(const DataType &Type) {
  if (Type.Kind == BaseKind::Real)
    return Type.Size == 8 ? "double" : Type.Size == 4 ? "float" : "oclc_half";
  return (Type.Kind == BaseKind::Signed ? "int" : "uint") +
         utostr(8 * Type.Size) + "_t";
}

static std::string vectorName(const DataType &Type) {
  constexpr const char *Integers[] = {"char", "short", "int", "long"};
  constexpr const char *Reals[] = {"", "half", "float", "double"};
  if (Type.Kind == BaseKind::Bytes)
    return "oclc_bytes" + utostr(Type.Size);
  return formatv(
      "oclc_{0}{1}{2}", Type.Kind == BaseKind::Unsigned ? "u" : "",
      (Type.Kind == BaseKind::Real ? Reals : Integers)[Log2_64(Type.Size)],
      Type.Width);
}

Declarations::Declarations(StringRef Prefix, ArrayRef<std::string> Functions)
    : Prefix(Prefix) {
  this->Functions.insert_range(Functions);
}

/// Another header may have the same definition, or the user one of their own.
void Declarations::addDefinition(StringRef Name, StringRef Text, StringRef Type,
                                 uint64_t Size, uint64_t Alignment) {
  Definitions += formatv(R"(
#ifndef OCLC_DEFINED_{0}
#define OCLC_DEFINED_{0} {1:x}
{2};
#elif (OCLC_DEFINED_{0} + 0) != 0 && (OCLC_DEFINED_{0} + 0) != {1:x}
#error "another header has a different {0}; give one of them a --prefix"
#endif
)",
                         Name, uint32_t(checksum(Text)) | 2, Text);
  // An empty struct has different sizes in C and C++.
  if (Size > 0)
    Definitions += formatv("OCLC_CHECK_LAYOUT(sizeof({0}) == {1});\n"
                           "OCLC_CHECK_LAYOUT(__alignof__({0}) == {2});\n",
                           Type, Size, Alignment);
}

Declarations::Spelling Declarations::spellVector(const DataType &Type) {
  bool IsBytes = Type.Kind == BaseKind::Bytes;
  Spelling Vector = {vectorName(Type), IsBytes ? 1 : Type.Size};
  if (!Typedefs.insert(Vector.Text).second)
    return Vector;
  uint64_t Count = IsBytes ? Type.Size : bit_ceil(Type.Width);
  std::string Scalar = IsBytes ? "uint8_t" : scalarName(Type);
  std::string Text = formatv("typedef union {0} {{\n  {1} s[{2}];\n",
                             Vector.Text, Scalar, std::max<uint64_t>(Count, 1));
  if (!IsBytes && Type.Width <= 4)
    Text += formatv("  __extension__ struct {{ {0} {1}; };\n", Scalar,
                    StringRef("x, y, z, w").take_front(3 * Type.Width - 2));
  addDefinition(Vector.Text, Text + "} " + Vector.Text, Vector.Text,
                Count * Vector.Alignment, Vector.Alignment);
  return Vector;
}

Declarations::Spelling Declarations::spell(const DataType &Type) {
  switch (Type.Kind) {
  case BaseKind::Void:
    return {"void"};
  case BaseKind::Bool:
    return {"bool"};
  case BaseKind::Record:
    return {Spellings[Type.Record], Records[Type.Record].Alignment};
  case BaseKind::StructTag:
  case BaseKind::UnionTag: {
    RecordLayout Record = {Type.Tag, true, Type.Kind == BaseKind::UnionTag};
    return {keywordOf(Record) + variantOf(Record, "").Name};
  }
  default:
    if (Type.Kind == BaseKind::Bytes || Type.Width > 1)
      return spellVector(Type);
    return {scalarName(Type), Type.Size};
  }
}

/// \p Used has the names of the members so far, which an anonymous record
/// shares with the one around it.
Declarations::Body Declarations::layOut(const RecordLayout &Record,
                                        StringSet<> &Used) {
  auto NewName = [&](StringRef Wish) {
    std::string Name = freeName(Wish, [&](StringRef Tried) {
      return Used.contains(Tried) || UsedTypes.contains(Tried);
    });
    Used.insert(Name);
    return Name;
  };
  std::vector<Spelling> Types;
  bool IsPacked = false;
  for (const RecordMember &Member : Record.Members) {
    Spelling &Type = Types.emplace_back(spell(Member.Type));
    if (Member.Type.hasPointer())
      Type.Alignment = sizeof(uint64_t);
    IsPacked |= Member.Offset % Type.Alignment != 0 ||
                Type.Alignment > Record.Alignment;
  }

  Body Result;
  std::string Lines;
  uint64_t End = 0, Largest = 1;
  auto PadTo = [&](uint64_t Offset) {
    Lines += formatv("uint8_t {0}[{1}];\n", NewName("padding" + utostr(Offset)),
                     Record.IsUnion ? Offset : Offset - End);
  };
  for (auto [Member, Type] : zip(Record.Members, Types)) {
    // A C++ class may lie in the padding of another.
    if ((!Record.IsUnion && Member.Offset < End) ||
        (Member.Size == 0 && Member.Type.Layers.empty()))
      continue;
    uint64_t Natural = IsPacked ? 1 : Type.Alignment, Needed = Natural;
    while (!Record.IsUnion && alignTo(End, Needed) < Member.Offset &&
           Needed < Record.Alignment)
      Needed *= 2;
    // C has no place for an attribute of an anonymous member.
    if (!Record.IsUnion &&
        alignTo(End, Member.Name.empty() ? Natural : Needed) != Member.Offset) {
      PadTo(Member.Offset);
      Needed = Natural;
    }

    std::string Name = Member.Name.empty() ? "" : NewName(Member.Name);
    if (!Name.empty())
      Result.Offsets.emplace_back(Name, Member.Offset);
    if (Type.Text.empty()) {
      StringSet<> Own;
      const RecordLayout &Inner = Records[Member.Type.Record];
      Body Nested = layOut(Inner, Name.empty() ? Used : Own);
      Type.Text = keywordOf(Inner) + Nested.Text;
      if (Name.empty())
        for (auto &[InnerName, Offset] : Nested.Offsets)
          Result.Offsets.emplace_back(InnerName, Member.Offset + Offset);
    }
    Lines += (Name.empty() || Member.Size == 0 ? "__extension__ " : "") +
             declare(Type.Text, Member.Type, Name) +
             (Needed > Natural ? alignedTo(Needed) : "") + ";\n";
    End = std::max(End, Member.Offset + Member.Size);
    Largest = std::max(Largest, Needed);
  }
  if (alignTo(End, Record.Alignment) < Record.Size || Lines.empty())
    PadTo(std::max<uint64_t>(Record.Size, 1));

  Result.Text = "{\n";
  for (StringRef Line : split(StringRef(Lines).rtrim(), '\n'))
    Result.Text += "  " + Line.str() + "\n";
  Result.Text += IsPacked ? "} __attribute__((packed))" : "}";
  if (Largest < Record.Alignment)
    Result.Text += alignedTo(Record.Alignment);
  return Result;
}

/// The variant that has \p Text, or can take it. Any serves an empty one.
Declarations::Variant &Declarations::variantOf(const RecordLayout &Record,
                                               StringRef Text) {
  std::vector<Variant> &Known =
      Variants[(Record.IsTagged ? keywordOf(Record) : "") + Record.Name];
  for (Variant &Each : Known)
    if (Text.empty() || Each.Text.empty() || Each.Text == Text)
      return Each;
  std::string Name =
      freeName(Prefix + (Record.Name.empty() ? "unnamed" : Record.Name),
               [&](StringRef Tried) {
                 return TypeNames.contains(Tried) ||
                        (!Record.IsTagged && Functions.contains(Tried));
               });
  TypeNames.insert(Name);
  if (Record.IsTagged)
    Tags += keywordOf(Record) + Name + ";\n";
  else
    Typedefs.insert(Name);
  return Known.emplace_back(Name);
}

void Declarations::findUsedTypes(const RecordLayout &Record) {
  for (const RecordMember &Member : Record.Members) {
    if (Member.Type.Kind != BaseKind::Record)
      continue;
    if (StringRef Type = Spellings[Member.Type.Record]; Type.empty())
      findUsedTypes(Records[Member.Type.Record]);
    else
      UsedTypes.insert(Type);
  }
}

/// Returns what the record is called.
std::string Declarations::define(const RecordLayout &Record) {
  UsedTypes.clear();
  findUsedTypes(Record);
  StringSet<> Used;
  Body Inside = layOut(Record, Used);
  std::string Keyword = keywordOf(Record);
  Variant &Own = variantOf(Record, Keyword + Inside.Text);
  std::string Type = Record.IsTagged ? Keyword + Own.Name : Own.Name;
  if (Own.Text.empty()) {
    Own.Text = Keyword + Inside.Text;
    addDefinition(Own.Name,
                  Record.IsTagged ? Type + " " + Inside.Text
                                  : "typedef " + Own.Text + " " + Own.Name,
                  Type, Record.Size, Record.Alignment);
    for (auto &[Name, Offset] : Inside.Offsets)
      Definitions += formatv("OCLC_CHECK_LAYOUT(offsetof({0}, {1}) == {2});\n",
                             Type, Name, Offset);
  }
  // Nothing depends on these, so one that cannot keep its name is left out.
  for (const std::string &Given : Record.Aliases) {
    std::string Alias = Prefix + Given;
    auto IsTaken = [&](StringRef Tried) {
      return Functions.contains(Tried) || isTypedef(Tried) ||
             (Tried != Own.Name && TypeNames.contains(Tried));
    };
    if (freeName(Alias, IsTaken) != Alias)
      continue;
    TypeNames.insert(Alias);
    Typedefs.insert(Alias);
    Definitions += "typedef " + Type + " " + Alias + ";\n";
  }
  return Type;
}

std::string Declarations::add(const ArgumentType &Argument) {
  Records = Argument.Records;
  Spellings.clear();
  const DataType &Type = Argument.Type;
  // A record without a name needs one, unless it is a member's own type.
  std::vector<bool> IsShared(Records.size());
  if (Type.Kind == BaseKind::Record)
    IsShared[Type.Record] = true;
  for (const RecordLayout &Record : Records)
    for (const RecordMember &Member : Record.Members)
      if (Member.Type.Kind == BaseKind::Record && Member.Type.hasPointer())
        IsShared[Member.Type.Record] = true;
  for (auto [Index, Record] : enumerate(Records))
    Spellings.push_back(IsShared[Index] || !Record.Name.empty() ? define(Record)
                                                                : "");
  return declare(spell(Type).Text, Type, "@");
}

} // namespace oclc
