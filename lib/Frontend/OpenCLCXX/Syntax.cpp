// Where OpenCL C++ is spelt differently from C++ for OpenCL:
//
//   local<int> x;               `local` is a name, not a qualifier
//   [[cl::aligned(8)]]     =>   __attribute__((aligned(8)))
//   float4(a, b, c, d)     =>   float4{a, b, c, d}
//   float4 v(xy, zw);      =>   float4 v{xy, zw};
//   float4{a}              =>   float4(a)
//   float4 v{a};           =>   float4 v = (a);
//
// A vector type is known by its own name only. Through a typedef or a template
// parameter just the forms on the right work, and Clang refuses the others.

#include "Frontend/OpenCLCXX/Tokens.h"

#include "clang/Basic/Diagnostic.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace oclc::openclcxx {

void releaseKeywords(Tokens &Text, IdentifierTable &Names) {
  for (size_t I = 0; I + 1 < Text.size(); ++I) {
    // Before a type it can only be the qualifier of OpenCL C, which may stay.
    tok::TokenKind Next = Text[I + 1].getKind();
    if (Text[I].isOneOf(tok::kw___global, tok::kw___local, tok::kw___constant,
                        tok::kw___generic, tok::kw___read_write) &&
        (Next == tok::identifier || tok::getKeywordSpelling(Next)))
      Text[I].setIdentifierInfo(
          &Names.get(tok::getKeywordSpelling(Text[I].getKind())));
  }
  // The others have such a spelling already.
  Names.get("__pipe").revertIdentifierToTokenID(tok::kw_pipe);
  // A token takes its kind from this table when the parser reads it.
  for (StringRef Word :
       {"global", "local", "constant", "generic", "read_write", "pipe"})
    Names.get(Word).revertTokenIDToIdentifier();
}

static bool isVectorName(const Token &T) {
  StringRef Name = wordOf(T), Element = Name.rtrim("0123456789");
  constexpr StringRef Widths[] = {"2", "3", "4", "8", "16"};
  constexpr StringRef Elements[] = {"char", "uchar", "short", "ushort",
                                    "int",  "uint",  "long",  "ulong",
                                    "half", "float", "double"};
  return llvm::is_contained(Widths, Name.drop_front(Element.size())) &&
         llvm::is_contained(Elements, Element);
}

namespace {

/// What an opening bracket encloses.
struct Brackets {
  /// Zero if it is not closed.
  size_t End = 0;
  bool IsList = false, HasStatements = false, IsInFunction = false;
  /// An `=` is to be put before it.
  bool NeedsEqual = false;
};

class Translator {
public:
  Translator(Tokens Program, IdentifierTable &Names,
             DiagnosticsEngine &Diagnostics)
      : In(std::move(Program)), Names(Names), Diagnostics(Diagnostics) {}

  Tokens run();

private:
  bool is(size_t I, tok::TokenKind Kind) const {
    return I < In.size() && In[I].is(Kind);
  }
  void emit(tok::TokenKind Kind, size_t Like, StringRef Word = "");
  void matchBrackets();
  bool declaresVariable(size_t Open) const;
  void translateInitializer(size_t First, bool IsNamed);
  size_t skipDeclarator(size_t Name) const;
  void translateConstructors(size_t Type);
  size_t translateAttributes(size_t First);

  Tokens In, Out;
  IdentifierTable &Names;
  DiagnosticsEngine &Diagnostics;
  /// By the position of the opening bracket.
  std::vector<Brackets> Enclosed;
};

} // namespace

void Translator::emit(tok::TokenKind Kind, size_t Like, StringRef Word) {
  Token &T = Out.emplace_back(In[Like]);
  T.setKind(Kind);
  T.setIdentifierInfo(Word.empty() ? nullptr : &Names.get(Word));
}

void Translator::matchBrackets() {
  Enclosed.resize(In.size());
  std::vector<size_t> Open;
  for (auto [I, T] : llvm::enumerate(In)) {
    if (T.isOneOf(tok::l_paren, tok::l_brace, tok::l_square)) {
      bool BeginsBody = T.is(tok::l_brace) &&
                        (is(I - 1, tok::r_paren) || is(I - 1, tok::kw_const) ||
                         is(I - 1, tok::kw_noexcept));
      Enclosed[I].IsInFunction =
          BeginsBody || (!Open.empty() && Enclosed[Open.back()].IsInFunction);
      Open.push_back(I);
    } else if (!Open.empty()) {
      Brackets &Inner = Enclosed[Open.back()];
      Inner.IsList |= T.isOneOf(tok::comma, tok::ellipsis);
      Inner.HasStatements |= T.isOneOf(tok::semi, tok::l_brace);
      if (T.isOneOf(tok::r_paren, tok::r_brace, tok::r_square)) {
        Inner.End = I;
        Open.pop_back();
      }
    }
  }
}

/// Tells `float4 name(a, b);` from the declaration of a function.
bool Translator::declaresVariable(size_t Open) const {
  const Brackets &List = Enclosed[Open];
  const Token &First = In[Open + 1];
  return (is(List.End + 1, tok::semi) || is(List.End + 1, tok::comma)) &&
         (List.IsInFunction || First.isLiteral() || First.is(tok::minus));
}

/// \p First is what follows the type, or the variable's name.
void Translator::translateInitializer(size_t First, bool IsNamed) {
  bool HasEqual = IsNamed && is(First, tok::equal);
  size_t Open = First + HasEqual;
  if (Open >= In.size() || Enclosed[Open].End <= Open + 1)
    return;
  Brackets &List = Enclosed[Open];
  if (is(Open, tok::l_paren) && List.IsList && !HasEqual &&
      (!IsNamed || declaresVariable(Open))) {
    In[Open].setKind(tok::l_brace);
    In[List.End].setKind(tok::r_brace);
  } else if (is(Open, tok::l_brace) && !List.IsList && !List.HasStatements) {
    In[Open].setKind(tok::l_paren);
    In[List.End].setKind(tok::r_paren);
    List.NeedsEqual = IsNamed && !HasEqual;
  }
}

/// Returns the position after the declarator that begins with \p Name.
size_t Translator::skipDeclarator(size_t Name) const {
  size_t I = Name + 1;
  if (!is(I, tok::equal))
    return I < In.size() && Enclosed[I].End ? Enclosed[I].End + 1 : I;
  while (I < In.size() && !In[I].isOneOf(tok::comma, tok::semi, tok::r_paren))
    I = std::max(I, Enclosed[I].End) + 1;
  return I;
}

void Translator::translateConstructors(size_t Type) {
  if (!is(Type + 1, tok::identifier))
    return translateInitializer(Type + 1, /*IsNamed=*/false);
  for (size_t I = Type;
       is(I + 1, tok::identifier) && !isVectorName(In[I + 1]) &&
       (I == Type || is(I, tok::comma));
       I = skipDeclarator(I + 1))
    translateInitializer(I + 2, /*IsNamed=*/true);
}

/// Returns the position of the last bracket.
size_t Translator::translateAttributes(size_t First) {
  size_t End = Enclosed[First + 1].End;
  emit(tok::kw___attribute, First, "__attribute__");
  emit(tok::l_paren, First);
  emit(tok::l_paren, First + 1);
  for (size_t I = First + 2; I < End; ++I) {
    if (wordOf(In[I]) != "cl" || !is(I + 1, tok::coloncolon) ||
        !is(I + 2, tok::identifier)) {
      Out.push_back(In[I]);
      continue;
    }
    I += 2;
    StringRef Name = wordOf(In[I]);
    if (Name == "required_num_sub_groups")
      Diagnostics.Report(In[I].getLocation(),
                         Diagnostics.getCustomDiagID(
                             DiagnosticsEngine::Error,
                             "cl::%0 is left out of oclc's OpenCL C++"))
          << Name;
    // The last two are hints that nothing here would use.
    StringRef Known =
        llvm::StringSwitch<StringRef>(Name)
            .Case("required_work_group_size", "reqd_work_group_size")
            .Case("unroll_hint", "opencl_unroll_hint")
            .Cases({"required_num_sub_groups", "ivdep", "max_size"}, "")
            .Default(Name);
    if (!Known.empty())
      emit(tok::identifier, I, Known);
    else if (is(I + 1, tok::l_paren))
      I = Enclosed[I + 1].End;
  }
  emit(tok::r_paren, End);
  emit(tok::r_paren, End + 1);
  return End + 1;
}

Tokens Translator::run() {
  matchBrackets();
  Out.reserve(In.size());
  for (size_t I = 0; I < In.size(); ++I) {
    if (is(I, tok::l_square) && is(I + 1, tok::l_square) && Enclosed[I].End &&
        is(Enclosed[I].End - 1, tok::r_square) && wordOf(In[I + 2]) == "cl") {
      I = translateAttributes(I);
      continue;
    }
    if (isVectorName(In[I]) && !is(I - 1, tok::arrow))
      translateConstructors(I);
    if (Enclosed[I].NeedsEqual)
      emit(tok::equal, I);
    Out.push_back(In[I]);
  }
  return std::move(Out);
}

Tokens translateSyntax(Tokens Program, IdentifierTable &Names,
                       DiagnosticsEngine &Diagnostics) {
  return Translator(std::move(Program), Names, Diagnostics).run();
}

} // namespace oclc::openclcxx
