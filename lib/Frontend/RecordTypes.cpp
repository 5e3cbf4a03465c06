#include "Frontend/RecordTypes.h"

#include "Frontend/DataTypes.h"
#include "Frontend/OpenCLCXX/OpenCLCXX.h"
#include "Program/Serialization.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace oclc {
namespace {

class Describer {
public:
  explicit Describer(const ASTContext &Context)
      : Context(Context), Policy(Context.getPrintingPolicy()) {
    Policy.AnonymousTagLocations = false;
  }

  ArgumentType run(QualType Type) {
    Result.Type = describe(Type, /*IsMember=*/false);
    while (!PointedTo.empty())
      describeRecord(PointedTo.pop_back_val());
    return std::move(Result);
  }

private:
  DataType describe(QualType Type, bool IsMember);
  void describeScalar(QualType Type, DataType &Out) const;
  uint32_t describeRecord(QualType Type);
  void addMembers(const RecordDecl &Record, uint64_t Start,
                  std::vector<RecordMember> &Out);
  std::string tagOf(const RecordDecl &Record) const;
  uint64_t sizeOf(QualType Type) const {
    return Context.getTypeSizeInChars(Type).getQuantity();
  }

  const ASTContext &Context;
  PrintingPolicy Policy;
  ArgumentType Result;
  llvm::DenseMap<const RecordDecl *, uint32_t> Indices;
  /// These wait, as they may lead back to a record that is being described.
  SmallVector<QualType> PointedTo;
};

} // namespace

/// With namespaces and template arguments, in C++.
std::string Describer::tagOf(const RecordDecl &Record) const {
  std::string Tag;
  llvm::raw_string_ostream OS(Tag);
  Record.getNameForDiagnostic(OS, Policy, Context.getLangOpts().CPlusPlus);
  // That is how Clang spells the 4 of a float4.
  llvm::Regex Width(R"( __attribute__\(\(ext_vector_type\(([0-9]+)\)\)\))");
  while (Width.match(Tag))
    Tag = Width.sub("\\1", Tag);
  return Tag;
}

void Describer::describeScalar(QualType Type, DataType &Out) const {
  uint64_t Whole = sizeOf(Type);
  if (const auto *Vector = Type->getAs<VectorType>()) {
    Out.Width = Vector->getNumElements();
    Type = Vector->getElementType();
  }
  Out.Size = sizeOf(Type);
  if (Out.Size > 8 || Type->isBitIntType() ||
      !llvm::is_contained({1U, 2U, 3U, 4U, 8U, 16U}, Out.Width) ||
      Whole != Out.Size * llvm::bit_ceil(Out.Width))
    Out.Kind = BaseKind::Bytes;
  else if (Type->isBooleanType())
    Out.Kind = Out.Width == 1 ? BaseKind::Bool : BaseKind::Unsigned;
  else if (Type->isIntegralOrEnumerationType())
    Out.Kind = Type->isSignedIntegerOrEnumerationType() ? BaseKind::Signed
                                                        : BaseKind::Unsigned;
  else
    Out.Kind = Type->isRealFloatingType() ? BaseKind::Real : BaseKind::Bytes;
  if (Out.Kind == BaseKind::Bytes) {
    Out.Size = Whole;
    Out.Width = 1;
  }
}

/// The T of OpenCL C++'s global<T> or constant<T>, or null.
static QualType storedIn(QualType Type) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Type->getAsRecordDecl());
  if (Class &&
      llvm::is_contained({"__storage", "__constant_storage"}, Class->getName()))
    for (const TemplateArgument &Argument : Class->getTemplateArgs().asArray())
      if (Argument.getKind() == TemplateArgument::Type)
        return Argument.getAsType();
  return {};
}

DataType Describer::describe(QualType Type, bool IsMember) {
  DataType Out;
  for (;;) {
    if (Type->isPointerType() || Type->isReferenceType()) {
      Out.Layers.push_back(Type.isConstQualified() ? DataType::ConstPointer
                                                   : DataType::Pointer);
      Type = Type->getPointeeType();
    } else if (const ArrayType *Array = Context.getAsArrayType(Type)) {
      const auto *Fixed = dyn_cast<ConstantArrayType>(Array);
      Out.Layers.push_back(Fixed ? Fixed->getZExtSize() : 0);
      Type = Array->getElementType();
    } else if (QualType Stored = storedIn(Type); !Stored.isNull()) {
      Type = Context.getQualifiedType(Stored, Type.getQualifiers());
    } else {
      break;
    }
  }
  bool IsPointee = Out.hasPointer();
  Out.IsConst =
      IsPointee && (Type.isConstQualified() ||
                    Type.getAddressSpace() == LangAS::opencl_constant);
  if (const auto *Atomic = Type->getAs<AtomicType>();
      Atomic && sizeOf(Type) == sizeOf(Atomic->getValueType()))
    Type = Atomic->getValueType();

  const RecordDecl *Record = Type->getAsRecordDecl();
  if (Record && Record->getIdentifier() && IsPointee &&
      (IsMember || !Record->getDefinition())) {
    Out.Kind = Record->isUnion() ? BaseKind::UnionTag : BaseKind::StructTag;
    Out.Tag = tagOf(*Record);
    if (Record->getDefinition())
      PointedTo.push_back(Type);
  } else if (Record) {
    Out.Kind = BaseKind::Record;
    Out.Record = describeRecord(Type);
  } else if (!Type->isIncompleteType() && !Type->isFunctionType()) {
    describeScalar(Type, Out);
  }
  return Out;
}

void Describer::addMembers(const RecordDecl &Record, uint64_t Start,
                           std::vector<RecordMember> &Out) {
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (const CXXBaseSpecifier &Specifier : Class->bases())
      if (const auto *Base = Specifier.getType()->getAsCXXRecordDecl();
          !Specifier.isVirtual())
        addMembers(*Base, Start + Layout.getBaseClassOffset(Base).getQuantity(),
                   Out);
  for (const FieldDecl *Field : Record.fields())
    if (QualType Type = Field->getType();
        !Field->isBitField() && !Field->isZeroSize(Context))
      Out.push_back(
          {Field->getName().str(), Type.getAsString(Policy),
           describe(Type, /*IsMember=*/true),
           Start + Layout.getFieldOffset(Field->getFieldIndex()) / 8,
           Type->isReferenceType() ? sizeOf(Context.VoidPtrTy) : sizeOf(Type)});
}

uint32_t Describer::describeRecord(QualType Type) {
  const RecordDecl &Record = *Type->getAsRecordDecl()->getDefinition();
  if (!Indices.contains(&Record)) {
    const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
    RecordLayout New = {.IsTagged = Record.getIdentifier() != nullptr,
                        .IsUnion = Record.isUnion(),
                        .Size = uint64_t(Layout.getSize().getQuantity()),
                        .Alignment =
                            uint64_t(Layout.getAlignment().getQuantity())};
    if (New.IsTagged)
      New.Name = tagOf(Record);
    else if (const TypedefNameDecl *Name = Record.getTypedefNameForAnonDecl())
      New.Name = Name->getName();
    addMembers(Record, 0, New.Members);
    Indices[&Record] = Result.Records.size();
    Result.Records.push_back(std::move(New));
  }
  uint32_t Index = Indices[&Record];
  RecordLayout &Known = Result.Records[Index];
  for (; const auto *Typedef = Type->getAs<TypedefType>();
       Type = Typedef->desugar()) {
    StringRef Alias = Typedef->getDecl()->getName();
    if (Typedef->getDecl()->getDeclContext()->isFileContext() &&
        (Known.IsTagged || Alias != Known.Name) &&
        !llvm::is_contained(Known.Aliases, Alias))
      Known.Aliases.emplace_back(Alias);
  }
  return Index;
}

/// Whether Clang's own metadata says all.
static bool isSimple(QualType Type) {
  if (Type->isPointerType())
    Type = Type->getPointeeType();
  return Type->isBuiltinType() || Type->isExtVectorType() || Type->isPipeType();
}

void recordArgumentTypes(CodeGenerator &Generator) {
  llvm::DenseMap<QualType, llvm::MDString *> Known;
  for (llvm::Function &F : *Generator.GetModule()) {
    if (F.getCallingConv() != llvm::CallingConv::SPIR_KERNEL ||
        F.isDeclaration())
      continue;
    const auto *Source = dyn_cast_or_null<FunctionDecl>(
        Generator.GetDeclForMangledName(F.getName()));
    if (!Source)
      continue;
    const ASTContext &Context = Source->getASTContext();
    SmallVector<llvm::Metadata *> Types;
    bool IsNeeded = false;
    for (const ParmVarDecl *Parameter : Source->parameters()) {
      QualType Type;
      if (openclcxx::isLanguageOf(Context))
        Type = openclcxx::argumentTypeOf(*Parameter);
      if (Type.isNull())
        Type = Parameter->getType();
      llvm::MDString *&Text = Known[Type];
      if (!Text) {
        Encoder Out;
        if (!isSimple(Type))
          Out(Describer(Context).run(Type));
        Text = llvm::MDString::get(F.getContext(), Out.Bytes);
      }
      Types.push_back(Text);
      IsNeeded |= Text->getLength() > 0;
    }
    if (IsNeeded)
      F.setMetadata(ArgumentTypesMetadata,
                    llvm::MDNode::get(F.getContext(), Types));
  }
}

} // namespace oclc
