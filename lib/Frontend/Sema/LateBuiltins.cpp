#include "Frontend/Sema/LateBuiltins.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace oclc {
namespace {

/// The result, and then the parameters.
using Signature = SmallVector<QualType, 4>;
using Overloads = std::vector<Signature>;

class LateBuiltins {
public:
  explicit LateBuiltins(Sema &S) : AST(S.Context), PP(S.PP) {}

  Overloads overloadsOf(StringRef Name) const;
  FunctionDecl *declare(DeclarationName Name, SourceLocation Place,
                        ArrayRef<QualType> Types) const;

private:
  Overloads asyncCopies(unsigned SizeCount) const;
  Overloads subGroupFunctions(StringRef Name) const;
  Overloads blockTransfers(StringRef Suffix, bool Writes) const;

  QualType vectorOf(QualType Element, unsigned Width) const {
    return Width == 1 ? Element : AST.getExtVectorType(Element, Width);
  }
  QualType pointerTo(QualType Pointee, LangAS Space) const {
    return AST.getPointerType(AST.getAddrSpaceQualType(Pointee, Space));
  }

  ASTContext &AST;
  Preprocessor &PP;
};

} // namespace

static constexpr StringRef SubGroupPrefix = "intel_sub_group_",
                           CopyPrefix = "async_work_group_copy_";
static constexpr LangAS Global = LangAS::opencl_global,
                        Local = LangAS::opencl_local;

/// \p SizeCount sizes stand between the source and the event.
Overloads LateBuiltins::asyncCopies(unsigned SizeCount) const {
  Overloads All;
  for (auto [To, From] : {std::pair(Local, Global), {Global, Local}}) {
    Signature &Next = All.emplace_back(
        Signature{AST.OCLEventTy, pointerTo(AST.VoidTy, To), AST.getSizeType(),
                  pointerTo(AST.VoidTy.withConst(), From)});
    Next.append(SizeCount, AST.getSizeType());
    Next.push_back(AST.OCLEventTy);
  }
  return All;
}

/// \p Suffix names the type and the width, as "_us4" does.
Overloads LateBuiltins::blockTransfers(StringRef Suffix, bool Writes) const {
  QualType Element = Suffix.consume_front("_uc")   ? AST.UnsignedCharTy
                     : Suffix.consume_front("_us") ? AST.UnsignedShortTy
                     : Suffix.consume_front("_ul") ? AST.UnsignedLongTy
                                                   : AST.UnsignedIntTy;
  if (Element == AST.UnsignedIntTy)
    Suffix.consume_front("_ui");
  const StringRef Widths[] = {"", "2", "4", "8", "16"};
  unsigned Width = 1 << (llvm::find(Widths, Suffix) - Widths);
  if (Width > 16)
    return {};

  QualType Data = vectorOf(Element, Width),
           Pointee = Writes ? Element : Element.withConst();
  QualType Place = vectorOf(AST.IntTy, 2);
  Overloads All = {{pointerTo(Pointee, Global)},
                   {pointerTo(Pointee, Local)},
                   {Writes ? AST.OCLImage2dWOTy : AST.OCLImage2dROTy, Place},
                   {AST.OCLImage2dRWTy, Place}};
  for (Signature &Next : All) {
    Next.insert(Next.begin(), Writes ? AST.VoidTy : Data);
    if (Writes)
      Next.push_back(Data);
  }
  return All;
}

/// \p Name follows "intel_sub_group_".
Overloads LateBuiltins::subGroupFunctions(StringRef Name) const {
  if (bool Writes = Name.consume_front("block_write");
      Writes || Name.consume_front("block_read"))
    return blockTransfers(Name, Writes);
  bool Combines =
      llvm::is_contained({"add", "min", "max"}, Name.rsplit('_').second) &&
      llvm::is_contained({"reduce", "scan_inclusive", "scan_exclusive"},
                         Name.rsplit('_').first);
  bool TakesTwo = Name == "shuffle_up" || Name == "shuffle_down";
  bool Shuffles = TakesTwo || Name == "shuffle" || Name == "shuffle_xor";
  if (!Combines && !Shuffles && Name != "broadcast")
    return {};

  SmallVector<QualType> Elements = {AST.CharTy, AST.UnsignedCharTy, AST.ShortTy,
                                    AST.UnsignedShortTy};
  if (Shuffles)
    Elements.append({AST.IntTy, AST.UnsignedIntTy, AST.LongTy,
                     AST.UnsignedLongTy, AST.HalfTy, AST.FloatTy,
                     AST.DoubleTy});
  Overloads All;
  for (QualType Element : Elements) {
    if (Combines) {
      All.push_back({Element, Element});
      continue;
    }
    for (unsigned Width : {1, 2, 3, 4, 8, 16})
      All.emplace_back(2 + TakesTwo, vectorOf(Element, Width))
          .push_back(AST.UnsignedIntTy);
  }
  return All;
}

Overloads LateBuiltins::overloadsOf(StringRef Name) const {
  if (Name.consume_front(SubGroupPrefix))
    return PP.isMacroDefined("cl_intel_subgroups") ? subGroupFunctions(Name)
                                                   : Overloads();
  if (!Name.consume_front(CopyPrefix))
    return {};

  if ((Name == "2D2D" || Name == "3D3D") &&
      PP.isMacroDefined("cl_khr_extended_async_copies"))
    return asyncCopies(Name == "2D2D" ? 6 : 9);
  return {};
}

FunctionDecl *LateBuiltins::declare(DeclarationName Name, SourceLocation Place,
                                    ArrayRef<QualType> Types) const {
  FunctionProtoType::ExtProtoInfo Details(AST.getDefaultCallingConvention(
      /*IsVariadic=*/false, /*IsCXXMethod=*/false));
  QualType Result = Types.consume_front();
  auto *Function = FunctionDecl::Create(
      AST, AST.getTranslationUnitDecl(), Place, Place, Name,
      AST.getFunctionType(Result, Types, Details), nullptr, SC_Extern);
  SmallVector<ParmVarDecl *> Parameters;
  for (QualType Type : Types) {
    auto *Next = ParmVarDecl::Create(AST, Function, {}, {}, nullptr, Type,
                                     nullptr, SC_None, nullptr);
    Next->setScopeInfo(0, Parameters.size());
    Parameters.push_back(Next);
  }
  Function->setParams(Parameters);
  Function->setImplicit();
  if (!AST.getLangOpts().CPlusPlus)
    Function->addAttr(OverloadableAttr::CreateImplicit(AST));
  return Function;
}

bool mayBeLateBuiltin(StringRef Name) {
  return Name.starts_with(SubGroupPrefix) || Name.starts_with(CopyPrefix);
}

std::vector<FunctionDecl *>
declareLateBuiltins(Sema &S, const DeclarationNameInfo &Name) {
  LateBuiltins Table(S);
  std::vector<FunctionDecl *> All;
  for (const Signature &Types :
       Table.overloadsOf(Name.getName().getAsIdentifierInfo()->getName()))
    All.push_back(Table.declare(Name.getName(), Name.getLoc(), Types));
  return All;
}

} // namespace oclc
