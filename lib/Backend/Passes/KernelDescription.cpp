#include "Backend/Passes/KernelDescription.h"

#include "Backend/Passes/LocalMemory.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

bool hasOption(const Module &M, const char *Flag) {
  const auto *Value =
      mdconst::extract_or_null<ConstantInt>(M.getModuleFlag(Flag));
  return Value && Value->isOne();
}

bool isKernel(const Function &F) {
  return F.getCallingConv() == CallingConv::SPIR_KERNEL && !F.isDeclaration() &&
         !F.hasLocalLinkage();
}

SmallVector<Function *> kernelsOf(Module &M) {
  return to_vector(make_pointer_range(make_filter_range(M, isKernel)));
}

StringRef argumentString(const Argument &A, StringRef Kind) {
  const MDNode *Node = A.getParent()->getMetadata(Kind);
  if (!Node || A.getArgNo() >= Node->getNumOperands())
    return {};
  const auto *Text = dyn_cast_or_null<MDString>(Node->getOperand(A.getArgNo()));
  return Text ? Text->getString() : StringRef();
}

/// Images and pipes have SPIR-V's access qualifier as their last parameter.
static AccessQualifier accessOf(const TargetExtType &T) {
  constexpr AccessQualifier Qualifiers[] = {AccessQualifier::ReadOnly,
                                            AccessQualifier::WriteOnly,
                                            AccessQualifier::ReadWrite};
  if (T.int_params().empty() || T.int_params().back() >= std::size(Qualifiers))
    return AccessQualifier::ReadOnly;
  return Qualifiers[T.int_params().back()];
}

static void classify(const Argument &A, KernelArgument &Result) {
  if (const auto *Opaque = dyn_cast<TargetExtType>(A.getType())) {
    StringRef Name = Opaque->getName();
    if (Name == "spirv.Sampler") {
      Result.Kind = ArgumentKind::Sampler;
    } else if (Name == "spirv.Queue") {
      Result.Kind = ArgumentKind::Queue;
    } else if (Name == "spirv.Image" || Name == "spirv.Pipe") {
      Result.Kind =
          Name == "spirv.Pipe" ? ArgumentKind::Pipe : ArgumentKind::Image;
      Result.Space = GlobalSpace;
      Result.Access = accessOf(*Opaque);
    }
  } else if (A.getType()->isPointerTy() && !A.hasByValAttr()) {
    Result.Space = AddressSpace(A.getType()->getPointerAddressSpace());
    Result.Kind =
        Result.Space == LocalSpace ? ArgumentKind::Local : ArgumentKind::Buffer;
  }
}

KernelArgument describeArgument(const Argument &A) {
  KernelArgument Result;
  Result.Name = argumentString(A, "kernel_arg_name");
  Result.TypeName = argumentString(A, "kernel_arg_type");
  StringRef Qualifiers = argumentString(A, "kernel_arg_type_qual");
  Result.IsConst = Qualifiers.contains("const");
  Result.IsRestrict = Qualifiers.contains("restrict");
  Result.IsVolatile = Qualifiers.contains("volatile");
  classify(A, Result);

  const DataLayout &Layout = A.getParent()->getDataLayout();
  if (Result.Kind != ArgumentKind::Value) {
    Result.Size = Result.Alignment = Layout.getPointerSize();
    return Result;
  }
  Type *T = A.hasByValAttr() ? A.getParamByValType() : A.getType();
  Result.Size = Layout.getTypeAllocSize(T);
  Result.Alignment =
      Layout.getValueOrABITypeAlignment(A.getParamAlign(), T).value();
  return Result;
}

static uint64_t integerOperand(const MDNode &Node, unsigned Index) {
  return mdconst::extract<ConstantInt>(Node.getOperand(Index))->getZExtValue();
}

/// The node holds a value of the type, and whether an integer type is signed.
static std::string hintedTypeName(const MDNode &Hint) {
  Type *T = cast<ValueAsMetadata>(Hint.getOperand(0))->getType();
  unsigned SizeIndex = Log2_32(std::max(T->getScalarSizeInBits() / 8, 1U)) & 3;
  constexpr const char *Integers[] = {"char", "short", "int", "long"};
  constexpr const char *Floats[] = {"", "half", "float", "double"};
  std::string Name = T->isFPOrFPVectorTy() ? Floats[SizeIndex]
                     : integerOperand(Hint, 1)
                         ? Integers[SizeIndex]
                         : std::string("u") + Integers[SizeIndex];
  if (const auto *Vector = dyn_cast<FixedVectorType>(T))
    Name += std::to_string(Vector->getNumElements());
  return Name;
}

static void describeAttributes(const Function &Kernel, KernelInfo &Result) {
  SmallVector<std::string, 3> Attributes;
  for (StringRef Name : {"reqd_work_group_size", "work_group_size_hint"}) {
    const MDNode *Node = Kernel.getMetadata(Name);
    if (!Node)
      continue;
    std::array<uint64_t, 3> Size = {1, 1, 1};
    for (unsigned I = 0; I < std::min(Node->getNumOperands(), 3U); ++I)
      Size[I] = integerOperand(*Node, I);
    if (Name == "reqd_work_group_size")
      Result.RequiredGroupSize = Size;
    Attributes.push_back((Name + "(" + Twine(Size[0]) + "," + Twine(Size[1]) +
                          "," + Twine(Size[2]) + ")")
                             .str());
  }
  if (const MDNode *Hint = Kernel.getMetadata("vec_type_hint"))
    Attributes.push_back("vec_type_hint(" + hintedTypeName(*Hint) + ")");
  if (const MDNode *Size = Kernel.getMetadata("intel_reqd_sub_group_size")) {
    Result.RequiredSubGroupSize = integerOperand(*Size, 0);
    Attributes.push_back("intel_reqd_sub_group_size(" +
                         utostr(Result.RequiredSubGroupSize) + ")");
  }
  Result.Attributes = join(Attributes, " ");
}

KernelInfo describeKernel(const Function &Kernel) {
  KernelInfo Result;
  Result.Name = Kernel.getName();
  for (const Argument &A : Kernel.args()) {
    KernelArgument &Described =
        Result.Arguments.emplace_back(describeArgument(A));
    Described.Offset = alignTo(Result.ArgumentBlockSize, Described.Alignment);
    Result.ArgumentBlockSize = Described.Offset + Described.Size;
  }
  describeAttributes(Kernel, Result);
  Result.NeedsUniformGroups =
      Kernel.getFnAttribute("uniform-work-group-size").getValueAsBool();
  Result.LocalMemorySize = layOutLocalMemory(&Kernel).Size;
  return Result;
}

} // namespace oclc
