// Entry points become kernels, with the metadata that Clang gives them.

#include "Frontend/SPIRV/Step.h"
#include "SPIRV/Types.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace oclc::spirv {

/// A guess, since SPIR-V keeps neither signs nor the names of typedefs.
static std::string spell(ModuleReader &Reader, Id TypeId, bool IsInner) {
  const ParsedInstruction &I = Reader.In.definition(TypeId);
  Type *Type = Reader.type(TypeId);
  if (Type->isIntOrIntVectorTy() || Type->isFPOrFPVectorTy())
    return typeName(Type, /*IsSigned=*/true);
  if (I.Op == spv::OpTypePointer)
    return (IsInner ? "void" : spell(Reader, I[1], true)) + "*";
  if (I.Op == spv::OpTypeImage)
    return imageName(*cast<TargetExtType>(Type)) + "_t";
  if (I.Op == spv::OpTypeSampler)
    return "sampler_t";
  if (I.Op == spv::OpTypeQueue)
    return "queue_t";
  auto [Keyword, Name] = Reader.In.name(TypeId).split('.');
  return Keyword.empty() ? "void" : (Keyword + " " + Name).str();
}

static std::string guessType(ModuleReader &Reader, Id Parameter) {
  std::string Text = spell(Reader, Reader.In.definition(Parameter).Type, false);
  if (Reader.hasAttribute(Parameter, spv::FunctionParameterAttributeByVal))
    Text.pop_back();
  return Text;
}

static std::string opaqueType(ModuleReader &Reader, Id Parameter) {
  return Reader.value(Parameter)->getType()->isTargetExtTy()
             ? guessType(Reader, Parameter)
             : "";
}

static std::string guessQualifiers(ModuleReader &Reader, Id Parameter) {
  std::string Text;
  if (Reader.hasAttribute(Parameter, spv::FunctionParameterAttributeNoAlias))
    Text += " restrict";
  if (Reader.hasAttribute(Parameter, spv::FunctionParameterAttributeNoWrite))
    Text += " const";
  if (Reader.In.has(Parameter, spv::DecorationVolatile))
    Text += " volatile";
  return StringRef(Text).ltrim().str();
}

static std::string accessOf(ModuleReader &Reader, Id Parameter) {
  const ParsedInstruction &Type =
      Reader.In.definition(Reader.In.definition(Parameter).Type);
  if (Type.Op != spv::OpTypeImage)
    return "none";
  return Type[7] == spv::AccessQualifierReadOnly    ? "read_only"
         : Type[7] == spv::AccessQualifierWriteOnly ? "write_only"
                                                    : "read_write";
}

/// Splits "int*,pair<int, float>," after each item.
static SmallVector<StringRef> splitList(StringRef List) {
  SmallVector<StringRef> Items;
  int Depth = 0;
  size_t Start = 0;
  for (auto [Position, C] : enumerate(List)) {
    Depth += (C == '<' || C == '(') - (C == '>' || C == ')');
    if (C == ',' && Depth == 0)
      Items.push_back(List.slice(std::exchange(Start, Position + 1), Position));
  }
  return Items;
}

/// \p Lists holds the strings of the translator's convention, such as
/// "kernel_arg_type.k.int*,float,", by their first two parts.
static void describeArguments(ModuleReader &Reader, Function &Kernel, Id Target,
                              const StringMap<StringRef> &Lists) {
  SmallVector<Id> Parameters = parametersOf(
      {&Reader.In.definition(Target), &Reader.In.Instructions.back()});
  auto Describe = [&](StringRef Kind, auto Guess) {
    SmallVector<StringRef> Given =
        splitList(Lists.lookup((Kind + "." + Kernel.getName()).str()));
    SmallVector<Metadata *> Texts;
    for (auto [N, Parameter] : enumerate(Parameters))
      Texts.push_back(
          MDString::get(Kernel.getContext(), Given.size() == Parameters.size()
                                                 ? Given[N].str()
                                                 : Guess(Reader, Parameter)));
    Kernel.setMetadata(Kind, MDNode::get(Kernel.getContext(), Texts));
  };
  SmallVector<Metadata *> Spaces;
  for (Argument &Parameter : Kernel.args()) {
    auto *Pointer = dyn_cast<PointerType>(Parameter.getType());
    Spaces.push_back(ConstantAsMetadata::get(
        Reader.B.getInt32(Pointer ? Pointer->getAddressSpace() : 0)));
  }
  Kernel.setMetadata("kernel_arg_addr_space",
                     MDNode::get(Kernel.getContext(), Spaces));
  Describe("kernel_arg_type", guessType);
  // AMD's code generator tells images and samplers from buffers by these two.
  Describe("kernel_arg_base_type", opaqueType);
  Describe("kernel_arg_access_qual", accessOf);
  Describe("kernel_arg_type_qual", guessQualifiers);
  Describe("kernel_arg_name", [](ModuleReader &Reader, Id Parameter) {
    return Reader.In.name(Parameter).str();
  });
}

/// The low half counts through char, short, int, long, half, float and double.
static Type *hintedType(Builder &B, uint32_t Hint) {
  Type *Scalars[] = {B.getInt8Ty(),  B.getInt16Ty(), B.getInt32Ty(),
                     B.getInt64Ty(), B.getHalfTy(),  B.getFloatTy(),
                     B.getDoubleTy()};
  Type *Scalar = Scalars[(Hint & 0xFFFF) % std::size(Scalars)];
  return Hint >> 16 > 1 ? FixedVectorType::get(Scalar, Hint >> 16) : Scalar;
}

static void readExecutionMode(ModuleReader &Reader,
                              const ParsedInstruction &I) {
  auto &F = *cast<Function>(Reader.value(I[0]));
  auto Set = [&](StringRef Kind, ArrayRef<Constant *> Values) {
    F.setMetadata(
        Kind, MDNode::get(F.getContext(),
                          map_to_vector(Values, [](Constant *C) -> Metadata * {
                            return ConstantAsMetadata::get(C);
                          })));
  };
  auto SetNumbers = [&](StringRef Kind) {
    Set(Kind, map_to_vector(I.from(2), [&](uint32_t Word) -> Constant * {
          return Reader.B.getInt32(
              I.Op == spv::OpExecutionModeId ? Reader.integer(Word) : Word);
        }));
  };
  constexpr int LastPriority = 65535;
  switch (I[1]) {
  case spv::ExecutionModeLocalSize:
  case spv::ExecutionModeLocalSizeId:
    return SetNumbers("reqd_work_group_size");
  case spv::ExecutionModeLocalSizeHint:
  case spv::ExecutionModeLocalSizeHintId:
    return SetNumbers("work_group_size_hint");
  case spv::ExecutionModeSubgroupSize:
    return SetNumbers("intel_reqd_sub_group_size");
  case spv::ExecutionModeVecTypeHint:
    return Set("vec_type_hint", {PoisonValue::get(hintedType(Reader.B, I[2])),
                                 Reader.B.getInt32(/*IsSigned=*/1)});
  case spv::ExecutionModeInitializer:
    return appendToGlobalCtors(Reader.M, &F, LastPriority);
  case spv::ExecutionModeFinalizer:
    return appendToGlobalDtors(Reader.M, &F, LastPriority);
  default:
    return;
  }
}

static void addCallees(SetVector<Function *> &Functions) {
  for (size_t Next = 0; Next < Functions.size(); ++Next)
    for (Instruction &I : instructions(Functions[Next]))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->getCalledFunction())
        Functions.insert(Call->getCalledFunction());
}

/// A function must suit each kernel that calls it, which for an exported one
/// may be in another module.
static void allowContraction(ModuleReader &Reader) {
  SetVector<Function *> Strict;
  for (const ParsedInstruction &I : Reader.In.Preamble)
    if (I.Op == spv::OpExecutionMode &&
        I[1] == spv::ExecutionModeContractionOff)
      Strict.insert(cast<Function>(Reader.value(I[0])));
  for (Function &F : Reader.M)
    if (!F.hasLocalLinkage())
      Strict.insert(&F);
  addCallees(Strict);
  for (Function &F : Reader.M)
    if (!Strict.contains(&F))
      for (Instruction &I : instructions(F))
        if (is_contained(
                {Instruction::FMul, Instruction::FAdd, Instruction::FSub},
                I.getOpcode()))
          I.setHasAllowContract(true);
}

void readEntryPoints(ModuleReader &Reader) {
  allowContraction(Reader);
  StringMap<StringRef> Lists;
  for (const ParsedInstruction &I : Reader.In.Preamble) {
    if (I.Op == spv::OpExecutionMode || I.Op == spv::OpExecutionModeId)
      readExecutionMode(Reader, I);
    if (I.Op == spv::OpString) {
      StringRef Text = textOf(I.Operands);
      StringRef List = Text.split('.').second.split('.').second;
      Lists[Text.drop_back(List.size()).rtrim('.')] = List;
    }
  }

  for (const ParsedInstruction &I : Reader.In.Preamble) {
    if (I.Op != spv::OpEntryPoint)
      continue;
    auto *Kernel = cast<Function>(Reader.value(I[1]));
    if (Kernel->isDeclaration()) {
      Reader.fail("invalid SPIR-V: an entry point has no body");
      return;
    }
    // Nothing may call an entry point, so this is a constructor, a destructor
    // or a block.
    if (!Kernel->use_empty())
      continue;
    // One function may be several kernels.
    if (ValueToValueMapTy Map;
        Kernel->getCallingConv() == CallingConv::SPIR_KERNEL)
      Kernel = CloneFunction(Kernel, Map);
    Kernel->setName(textOf(I.from(2)));
    Kernel->setCallingConv(CallingConv::SPIR_KERNEL);
    Kernel->setLinkage(GlobalValue::ExternalLinkage);
    for (Argument &Parameter : Kernel->args())
      Parameter.addAttr(Attribute::NoUndef);
    describeArguments(Reader, *Kernel, I[1], Lists);
  }
}

} // namespace oclc::spirv
