// A class of the library that stands for a kernel argument names that
// argument's type `__argument`. The kernel takes that type, and builds the
// object itself:
//
//   kernel k(global_ptr<int> p) { ... }
//     =>  kernel k(__global int *a) { global_ptr<int> p = {a}; ... }
//
// No class can hold an image or a sampler, so there the first member points to
// a private copy of the argument. All other members are zero.
//
// A template cannot be a kernel, so the function that <opencl_device_queue>
// enqueues becomes one here.

#include "Frontend/OpenCLCXX/OpenCLCXX.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace clang;

namespace oclc::openclcxx {

QualType argumentTypeOf(const ParmVarDecl &Parameter) {
  const CXXRecordDecl *Class = Parameter.getType()->getAsCXXRecordDecl();
  if (!Class)
    return {};
  const auto *Name =
      Class->lookup(&Parameter.getASTContext().Idents.get("__argument"))
          .find_first<TypedefNameDecl>();
  return Name ? Name->getUnderlyingType().getCanonicalType() : QualType();
}

/// Sets what clGetKernelArgInfo reports, as Clang would for \p Type.
static void describe(llvm::Argument &Parameter, QualType Type,
                     const ASTContext &Context) {
  llvm::LLVMContext &IR = Parameter.getContext();
  auto Set = [&](StringRef Kind, llvm::Metadata *Value) {
    llvm::Function &Kernel = *Parameter.getParent();
    SmallVector<llvm::Metadata *> All(Kernel.getMetadata(Kind)->operands());
    All[Parameter.getArgNo()] = Value;
    Kernel.setMetadata(Kind, llvm::MDNode::get(IR, All));
  };
  auto SetText = [&](StringRef Kind, StringRef Text) {
    Set(Kind, llvm::MDString::get(IR, Text));
  };

  const auto *Pipe = Type->getAs<PipeType>();
  QualType Named = Pipe                    ? Pipe->getElementType()
                   : Type->isPointerType() ? Type->getPointeeType()
                                           : Type;
  std::string Name;
  if (const auto *Vector = Named->getAs<VectorType>()) {
    Name = std::to_string(Vector->getNumElements());
    Named = Vector->getElementType();
  }
  Name = Named.getUnqualifiedType().getAsString(Context.getPrintingPolicy()) +
         Name;
  if (Name.starts_with("unsigned "))
    Name.replace(0, strlen("unsigned "), "u");

  unsigned Space = 0;
  if (Type->isPointerType()) {
    Name += '*';
    Space = Parameter.getType()->getPointerAddressSpace();
    Qualifiers Pointee = Type->getPointeeType().getQualifiers();
    if (Pointee.getAddressSpace() == LangAS::opencl_constant)
      Pointee.addConst();
    SetText("kernel_arg_type_qual",
            Qualifiers::fromCVRMask(Pointee.getCVRQualifiers()).getAsString());
  } else if (Type->isImageType()) {
    // Such as "__read_only image2d_t".
    auto [Access, Image] = StringRef(Name).split(' ');
    SetText("kernel_arg_access_qual", Access.ltrim('_'));
    Name = Image.str();
    Space = Context.getTargetAddressSpace(LangAS::opencl_global);
  } else if (Pipe) {
    SetText("kernel_arg_access_qual",
            Pipe->isReadOnly() ? "read_only" : "write_only");
    SetText("kernel_arg_type_qual", "pipe");
    Space = Context.getTargetAddressSpace(LangAS::opencl_global);
  }
  Set("kernel_arg_addr_space",
      llvm::ConstantAsMetadata::get(
          llvm::ConstantInt::get(llvm::Type::getInt32Ty(IR), Space)));
  SetText("kernel_arg_type", Name);
  SetText("kernel_arg_base_type", Name);
}

/// Returns the address of a new object of \p Class that stands for \p Argument.
static llvm::Value *wrap(llvm::Argument &Argument, QualType Type,
                         llvm::Type *Class, unsigned GenericSpace) {
  llvm::BasicBlock &Entry = Argument.getParent()->getEntryBlock();
  llvm::IRBuilder<> B(&Entry, Entry.begin());
  llvm::Value *Object = B.CreateAlloca(Class), *Member = &Argument;
  for (unsigned I = 1; I < Class->getStructNumElements(); ++I)
    B.CreateStore(llvm::Constant::getNullValue(Class->getStructElementType(I)),
                  B.CreateStructGEP(Class, Object, I));
  if (Type->isImageType() || Type->isSamplerT()) {
    llvm::Value *Copy = B.CreateAlloca(Argument.getType());
    B.CreateStore(&Argument, Copy);
    Member = B.CreateAddrSpaceCast(Copy, B.getPtrTy(GenericSpace));
  }
  B.CreateStore(Member, Object);
  return Object;
}

static void unwrap(llvm::Function &Old, const FunctionDecl &Source,
                   CodeGen::CodeGenModule &Generator) {
  SmallVector<QualType> Arguments;
  SmallVector<llvm::Type *> Types(Old.getFunctionType()->params());
  for (auto [Parameter, Type] : zip_equal(Source.parameters(), Types))
    if (QualType Argument = Arguments.emplace_back(argumentTypeOf(*Parameter));
        !Argument.isNull())
      Type = CodeGen::convertTypeForMemory(Generator, Argument);
  if (all_of(Arguments, std::mem_fn(&QualType::isNull)))
    return;

  llvm::Function &New = *llvm::Function::Create(
      llvm::FunctionType::get(Old.getReturnType(), Types, /*isVarArg=*/false),
      Old.getLinkage(), Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), &New);
  New.takeName(&Old);
  New.copyAttributesFrom(&Old);
  New.copyMetadata(&Old, /*Offset=*/0);
  New.splice(New.begin(), &Old);

  const ASTContext &Context = Source.getASTContext();
  for (auto [From, To, Argument] : zip(Old.args(), New.args(), Arguments)) {
    if (Argument.isNull()) {
      From.replaceAllUsesWith(&To);
      continue;
    }
    New.setAttributes(New.getAttributes().removeParamAttributes(
        New.getContext(), To.getArgNo()));
    describe(To, Argument, Context);
    From.replaceAllUsesWith(
        wrap(To, Argument, From.getParamByValType(),
             Context.getTargetAddressSpace(LangAS::opencl_generic)));
  }
  Old.replaceAllUsesWith(&New);
  Old.eraseFromParent();
}

void unwrapKernelParameters(CodeGenerator &Generator) {
  for (llvm::Function &F : make_early_inc_range(*Generator.GetModule())) {
    if (F.isDeclaration())
      continue;
    if (F.getName().starts_with("_ZN2cl14__child_kernelI"))
      F.setCallingConv(llvm::CallingConv::SPIR_KERNEL);
    else if (F.getCallingConv() == llvm::CallingConv::SPIR_KERNEL)
      if (const auto *Source = dyn_cast_or_null<FunctionDecl>(
              Generator.GetDeclForMangledName(F.getName())))
        unwrap(F, *Source, Generator.CGM());
  }
}

} // namespace oclc::openclcxx
