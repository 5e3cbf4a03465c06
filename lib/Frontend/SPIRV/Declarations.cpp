// Types, constants, program-scope variables and the signatures of functions.

#include "Frontend/SPIRV/Step.h"
#include "Program/KernelInfo.h"
#include "SPIRV/Types.h"

using namespace llvm;

namespace oclc::spirv {

static unsigned addressSpaceOf(uint32_t Storage) {
  if (Storage == spv::StorageClassDeviceOnlyINTEL ||
      Storage == spv::StorageClassHostOnlyINTEL)
    return GlobalSpace;
  for (unsigned Space : {GlobalSpace, ConstantSpace, LocalSpace, GenericSpace})
    if (storageClassOf(Space) == Storage)
      return Space;
  return PrivateSpace;
}

/// Returns null for an instruction that declares no type that we have.
Type *ModuleReader::readType(const ParsedInstruction &I) {
  LLVMContext &Context = M.getContext();
  auto TypesOf = [&](Words Ids) {
    return map_to_vector(Ids, [&](Id Type) { return type(Type); });
  };
  switch (I.Op) {
  case spv::OpTypeVoid:
  // Its two parts are looked up where it is used.
  case spv::OpTypeSampledImage:
    return B.getVoidTy();
  case spv::OpTypeBool:
    return B.getInt1Ty();
  case spv::OpTypeInt:
    return B.getIntNTy(I[0]);
  case spv::OpTypeFloat:
    return I[0] == 16   ? B.getHalfTy()
           : I[0] == 32 ? B.getFloatTy()
                        : B.getDoubleTy();
  case spv::OpTypeVector:
    return FixedVectorType::get(type(I[0]), I[1]);
  case spv::OpTypeArray:
    return ArrayType::get(type(I[0]), integer(I[1]));
  case spv::OpTypeStruct:
    return StructType::get(Context, TypesOf(I.Operands),
                           In.has(I.Result, spv::DecorationCPacked));
  case spv::OpTypeOpaque:
    return StructType::create(Context);
  case spv::OpTypePointer:
    return B.getPtrTy(addressSpaceOf(I[0]));
  case spv::OpTypeFunction:
    return FunctionType::get(type(I[0]), TypesOf(I.from(1)), false);
  case spv::OpTypeImage:
    return TargetExtType::get(Context, "spirv.Image", {B.getVoidTy()},
                              {I[1], I[2] == 1, I[3], I[4], 0, 0, I[7]});
  case spv::OpTypeSampler:
    return TargetExtType::get(Context, "spirv.Sampler");
  case spv::OpTypeEvent:
    return TargetExtType::get(Context, "spirv.Event");
  case spv::OpTypePipe:
    return TargetExtType::get(Context, "spirv.Pipe", {}, {I[0]});
  case spv::OpTypeReserveId:
    return TargetExtType::get(Context, "spirv.ReserveId");
  case spv::OpTypeQueue:
    return TargetExtType::get(Context, "spirv.Queue");
  case spv::OpTypeDeviceEvent:
    return TargetExtType::get(Context, "spirv.DeviceEvent");
  default:
    return nullptr;
  }
}

Constant *ModuleReader::readNumber(const ParsedInstruction &I) {
  Type *Type = type(I.Type);
  unsigned Width = Type->getPrimitiveSizeInBits();
  uint64_t Bits = Make_64(I[1], I[0]);
  if (Width == 1)
    Bits = I.Op == spv::OpConstantTrue || I.Op == spv::OpSpecConstantTrue;
  for (const SpecConstantValue &Given : SpecConstants)
    if (In.literal(I.Result, spv::DecorationSpecId) == Given.Id) {
      Bits = Width == 1 ? Given.Bits != 0 : Given.Bits;
      if (!isUIntN(Width, Bits) && !isIntN(Width, int64_t(Bits)))
        return fail("specialisation constant " + Twine(Given.Id) +
                    " has only " + Twine(Width) + " bits");
    }
  return ConstantExpr::getBitCast(B.getInt(APInt(64, Bits).zextOrTrunc(Width)),
                                  Type);
}

/// Returns null for an instruction that declares no constant.
Constant *ModuleReader::readConstant(const ParsedInstruction &I) {
  switch (I.Op) {
  case spv::OpUndef:
    return UndefValue::get(type(I.Type));
  case spv::OpConstantNull:
    return Constant::getNullValue(type(I.Type));
  case spv::OpConstant:
  case spv::OpConstantFalse:
  case spv::OpConstantTrue:
  case spv::OpSpecConstant:
  case spv::OpSpecConstantFalse:
  case spv::OpSpecConstantTrue:
    return readNumber(I);
  case spv::OpConstantComposite:
  case spv::OpSpecConstantComposite: {
    auto Parts = map_to_vector(I.Operands, [&](Id P) { return constant(P); });
    if (failed())
      return nullptr;
    if (auto *Struct = dyn_cast<StructType>(type(I.Type)))
      return ConstantStruct::get(Struct, Parts);
    if (auto *Array = dyn_cast<ArrayType>(type(I.Type)))
      return ConstantArray::get(Array, Parts);
    return ConstantVector::get(Parts);
  }
  case spv::OpSpecConstantOp: {
    ParsedInstruction Inner{spv::Op(I[0]), I.Type, I.Result, I.from(1)};
    auto *Folded = dyn_cast<Constant>(readStep({*this, Inner}));
    if (Folded && Folded->getType() == type(I.Type))
      return Folded;
    return fail("the SPIR-V constant %" + Twine(I.Result) +
                " cannot be computed before the program runs");
  }
  default:
    return nullptr;
  }
}

static bool isEntryPointName(const ParsedModule &In, StringRef Name) {
  for (const ParsedInstruction &I : In.Preamble) {
    if (I.Op == spv::OpEntryPoint && textOf(I.from(2)) == Name)
      return true;
    if (I.Op == spv::OpDecorate)
      break;
  }
  return false;
}

void ModuleReader::setLinkage(Id Target, GlobalObject &Object) {
  SmallVector<Words, 2> Linkage =
      In.decorations(Target, spv::DecorationLinkageAttributes);
  // The translator exports a kernel's body under the kernel's own name.
  if (Linkage.empty() || isEntryPointName(In, textOf(Linkage[0])))
    return Internals.push_back({&Object, Target});
  Object.setName(textOf(Linkage[0]));
  Object.setLinkage(Linkage[0].back() == spv::LinkageTypeLinkOnceODR
                        ? GlobalValue::LinkOnceODRLinkage
                        : GlobalValue::ExternalLinkage);
}

GlobalVariable *ModuleReader::readVariable(const ParsedInstruction &I) {
  Type *Type = pointee(I.Result);
  unsigned Space = addressSpaceOf(I[0]);
  Constant *Initializer = nullptr;
  if (In.literal(I.Result, spv::DecorationLinkageAttributes) !=
      spv::LinkageTypeImport)
    Initializer = Space == LocalSpace ? UndefValue::get(Type)
                  : I[1]              ? constant(I[1])
                                      : Constant::getNullValue(Type);
  auto *Variable = new GlobalVariable(
      M, Type,
      Space == ConstantSpace || In.has(I.Result, spv::DecorationConstant),
      GlobalValue::InternalLinkage, failed() ? nullptr : Initializer, "",
      nullptr, GlobalValue::NotThreadLocal, Space);
  Variable->setAlignment(
      M.getDataLayout().getValueOrABITypeAlignment(alignment(I.Result), Type));
  setLinkage(I.Result, *Variable);
  return Variable;
}

void ModuleReader::readDeclaration(const ParsedInstruction &I) {
  switch (I.Op) {
  case spv::OpSource: {
    auto Number = [&](uint32_t N) {
      return ConstantAsMetadata::get(B.getInt32(N));
    };
    if (I[0] == spv::SourceLanguageOpenCL_C)
      M.getOrInsertNamedMetadata("opencl.ocl.version")
          ->addOperand(
              MDNode::get(M.getContext(),
                          {Number(I[1] / 100000), Number(I[1] / 1000 % 100)}));
    return;
  }
  case spv::OpTypeForwardPointer:
    Types[I[0]] = B.getPtrTy(addressSpaceOf(I[1]));
    return;
  case spv::OpVariable:
    if (!In.has(I.Result, spv::DecorationBuiltIn))
      define(I.Result, readVariable(I));
    return;
  case spv::OpConstantSampler:
  case spv::OpDecorationGroup:
  case spv::OpExtInstImport:
  case spv::OpString:
    return;
  default:
    if (Type *Type = readType(I))
      Types[I.Result] = Type;
    else if (Constant *Value = readConstant(I))
      define(I.Result, Value);
    else if (I.Result)
      unsupported(I);
  }
}

static AttrBuilder attributesOf(ModuleReader &Reader, Id Parameter) {
  AttrBuilder Attributes(Reader.M.getContext());
  if (!Reader.value(Parameter)->getType()->isPointerTy())
    return Attributes;
  if (Reader.hasAttribute(Parameter, spv::FunctionParameterAttributeByVal))
    Attributes.addByValAttr(Reader.pointee(Parameter));
  if (Reader.hasAttribute(Parameter, spv::FunctionParameterAttributeNoAlias) ||
      Reader.In.has(Parameter, spv::DecorationRestrict))
    Attributes.addAttribute(Attribute::NoAlias);
  Attributes.addAlignmentAttr(Reader.alignment(Parameter));
  return Attributes;
}

void ModuleReader::declareFunction(ArrayRef<ParsedInstruction> Code) {
  const ParsedInstruction &I = Code.front();
  Function *F = Function::Create(cast<FunctionType>(type(I[1])),
                                 GlobalValue::InternalLinkage, "", M);
  makeDeviceFunction(*F);
  if (I[0] & spv::FunctionControlDontInlineMask)
    F->addFnAttr(Attribute::NoInline);
  else if (I[0] & spv::FunctionControlInlineMask)
    F->addFnAttr(Attribute::AlwaysInline);
  setLinkage(I.Result, *F);
  define(I.Result, F);

  SmallVector<Id> Parameters = parametersOf(Code);
  if (Parameters.size() != F->arg_size()) {
    fail("invalid SPIR-V: %" + Twine(I.Result) + " lacks parameters");
    return;
  }
  for (auto [Parameter, Argument] : zip_equal(Parameters, F->args())) {
    define(Parameter, &Argument);
    F->addParamAttrs(Argument.getArgNo(), attributesOf(*this, Parameter));
  }
}

} // namespace oclc::spirv
