// The part of the Itanium ABI's mangling that builtins use. A type is built in
// layers: element, vector, atomic, qualifiers, pointer. Each layer but a
// one-letter element may later be referred to by number. Clang counts a
// pointee's qualifiers even when, as for `private`, it writes nothing for them.

#include "Builtins/Mangling.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace oclc {
namespace {

struct ElementCode {
  StringLiteral Code;
  MangledType::ElementKind Element;
  unsigned Bits;
};

constexpr ElementCode ElementCodes[] = {
    {"v", MangledType::Void, 0},      {"b", MangledType::Bool, 0},
    {"c", MangledType::Signed, 8},    {"a", MangledType::Signed, 8},
    {"h", MangledType::Unsigned, 8},  {"s", MangledType::Signed, 16},
    {"t", MangledType::Unsigned, 16}, {"i", MangledType::Signed, 32},
    {"j", MangledType::Unsigned, 32}, {"l", MangledType::Signed, 64},
    {"m", MangledType::Unsigned, 64}, {"Dh", MangledType::Float, 16},
    {"f", MangledType::Float, 32},    {"d", MangledType::Float, 64}};

/// Takes a name with its length in front off the start of \p Rest.
std::optional<StringRef> takeName(StringRef &Rest) {
  size_t Length;
  if (Rest.consumeInteger(10, Length) || Length > Rest.size())
    return std::nullopt;
  StringRef Name = Rest.take_front(Length);
  Rest = Rest.drop_front(Length);
  return Name;
}

/// Takes the function's name off a mangled symbol, leaving the parameters.
std::optional<StringRef> takeFunctionName(StringRef &Symbol) {
  return Symbol.consume_front("_Z") ? takeName(Symbol) : std::nullopt;
}

std::string withLength(StringRef Name) {
  return utostr(Name.size()) + Name.str();
}

class Parser {
public:
  explicit Parser(StringRef Parameters) : Rest(Parameters) {}

  bool done() const { return Rest.empty(); }

  bool parameter(MangledType &Type) {
    if (!Rest.consume_front("P"))
      return unqualified(Type);
    if (!pointee(Type) || Type.IsPointer)
      return false;
    Type.IsPointer = true;
    return remember(Type);
  }

private:
  bool pointee(MangledType &Type) {
    unsigned Space = 0;
    if (Rest.consume_front("U3AS")) {
      if (Rest.empty() || !isDigit(Rest.front()))
        return false;
      Space = Rest.front() - '0';
      Rest = Rest.drop_front();
    }
    bool IsVolatile = Rest.consume_front("V");
    bool IsConst = Rest.consume_front("K");
    if (!unqualified(Type))
      return false;
    Type.Space |= Space;
    Type.IsVolatile |= IsVolatile;
    Type.IsConst |= IsConst;
    return remember(Type);
  }

  bool unqualified(MangledType &Type) {
    if (Rest.consume_front("S"))
      return substitution(Type);
    if (Rest.consume_front("U7_Atomic")) {
      Type.IsAtomic = true;
      return element(Type) && remember(Type);
    }
    if (Rest.consume_front("Dv"))
      return !Rest.consumeInteger(10, Type.Width) && Rest.consume_front("_") &&
             element(Type) && remember(Type);
    if (element(Type))
      return true;
    std::optional<StringRef> Name = takeName(Rest);
    if (!Name)
      return false;
    Type.Element = MangledType::Named;
    Type.Name = *Name;
    return remember(Type);
  }

  bool element(MangledType &Type) {
    for (const ElementCode &Entry : ElementCodes)
      if (Rest.consume_front(Entry.Code)) {
        Type.Element = Entry.Element;
        Type.Bits = Entry.Bits;
        return true;
      }
    return false;
  }

  bool substitution(MangledType &Type) {
    unsigned Number = 0;
    size_t Index = Rest.consumeInteger(36, Number) ? 0 : size_t{Number} + 1;
    if (!Rest.consume_front("_") || Index >= Seen.size())
      return false;
    Type = Seen[Index];
    return true;
  }

  bool remember(const MangledType &Type) {
    Seen.push_back(Type);
    return true;
  }

  StringRef Rest;
  SmallVector<MangledType, 8> Seen;
};

class Writer {
public:
  std::string parameter(const MangledType &Type) {
    SmallVector<std::string, 4> Layers = layersOf(Type);
    return write(Layers, Type.Element == MangledType::Named);
  }

private:
  /// The text of each layer, outermost first.
  static SmallVector<std::string, 4> layersOf(const MangledType &Type) {
    SmallVector<std::string, 4> Layers;
    if (Type.IsPointer) {
      Layers.push_back("P");
      Layers.push_back((Type.Space ? "U3AS" + utostr(Type.Space) : "") +
                       (Type.IsVolatile ? "V" : "") +
                       (Type.IsConst ? "K" : ""));
    }
    if (Type.IsAtomic)
      Layers.push_back("U7_Atomic");
    if (Type.Width > 1)
      Layers.push_back("Dv" + utostr(Type.Width) + "_");
    if (Type.Element == MangledType::Named) {
      Layers.push_back(withLength(Type.Name));
      return Layers;
    }
    const ElementCode *Entry = find_if(ElementCodes, [&](const ElementCode &E) {
      return E.Element == Type.Element && E.Bits == Type.Bits;
    });
    assert(Entry != std::end(ElementCodes) && "not a type of OpenCL C");
    Layers.push_back(Entry->Code.str());
    return Layers;
  }

  std::string write(ArrayRef<std::string> Layers, bool IsNamed) {
    if (Layers.size() == 1 && !IsNamed)
      return Layers.front();
    std::string Key = join(Layers, " ");
    if (size_t Index = find(Seen, Key) - Seen.begin(); Index < Seen.size())
      return Index ? "S" + toString(APInt(32, Index - 1), 36, false) + "_"
                   : "S_";
    std::string Text = Layers.front();
    if (Layers.size() > 1)
      Text += write(Layers.drop_front(), IsNamed);
    Seen.push_back(std::move(Key));
    return Text;
  }

  SmallVector<std::string, 8> Seen;
};

} // namespace

StringRef builtinName(StringRef Symbol) {
  StringRef Rest = Symbol;
  return takeFunctionName(Rest).value_or(Symbol);
}

std::string renameBuiltin(StringRef Symbol, StringRef Name) {
  if (!takeFunctionName(Symbol))
    return Name.str();
  return "_Z" + withLength(Name) + Symbol.str();
}

std::optional<BuiltinSignature> demangleBuiltin(StringRef Symbol) {
  std::optional<StringRef> Name = takeFunctionName(Symbol);
  if (!Name || Symbol.empty())
    return std::nullopt;
  BuiltinSignature Signature{*Name};
  if (Symbol == "v")
    return Signature;
  for (Parser Parameters(Symbol); !Parameters.done();)
    if (!Parameters.parameter(Signature.Parameters.emplace_back()))
      return std::nullopt;
  return Signature;
}

std::string mangleBuiltin(const BuiltinSignature &Signature) {
  std::string Symbol = "_Z" + withLength(Signature.Name);
  Writer Parameters;
  for (const MangledType &Type : Signature.Parameters)
    Symbol += Parameters.parameter(Type);
  return Signature.Parameters.empty() ? Symbol + "v" : Symbol;
}

} // namespace oclc
