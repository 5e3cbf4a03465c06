#include "Backend/SPIRV/Writer/ModuleWriter.h"
#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/KernelDescription.h"
#include "Backend/SPIRV/Writer/FunctionWriter.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace oclc::spirv {

/// As OpSource encodes it: 102000 for OpenCL C 1.2.
static uint32_t languageVersionOf(const Module &M) {
  const NamedMDNode *Versions = M.getNamedMetadata("opencl.ocl.version");
  if (!Versions || Versions->getNumOperands() == 0)
    return 0;
  auto Part = [&](unsigned Index) {
    return mdconst::extract<ConstantInt>(
               Versions->getOperand(0)->getOperand(Index))
        ->getZExtValue();
  };
  return Part(0) * 100000 + Part(1) * 1000;
}

ModuleWriter::ModuleWriter(Module &M, const SPIRVOptions &Options,
                           bool DebugLines)
    : M(M), DebugLines(DebugLines), Options(Options) {}

Expected<std::vector<uint32_t>> ModuleWriter::write() {
  Out.require(spv::CapabilityAddresses);
  Out.require(spv::CapabilityKernel);
  Out.Sources.add(spv::OpSource,
                  {spv::SourceLanguageOpenCL_C, languageVersionOf(M)});

  for (GlobalVariable &Variable : M.globals())
    if (Variable.hasInitializer() && !Variable.isDiscardableIfUnused() &&
        !Variable.hasAppendingLinkage())
      variable(Variable);
  for (Function &F : M)
    if (!F.isDeclaration())
      FunctionWriter(*this, F).write();
  for (Function *F : to_vector(Functions.keys()))
    if (F->isDeclaration()) {
      writeSignature(*F, Out.Declarations);
      Out.Declarations.add(spv::OpFunctionEnd, {});
    }
  writeEntryPoints(*this);

  if (FailedAt)
    return errorAt(*FailedAt, Failure);
  return Out.finish(M.getDataLayout().getPointerSize() == 8
                        ? spv::AddressingModelPhysical64
                        : spv::AddressingModelPhysical32);
}

Id ModuleWriter::fail(const Value &At, const Twine &Message) {
  if (!FailedAt) {
    FailedAt = &At;
    Failure = Message.str();
  }
  return Out.newId();
}

void ModuleWriter::requireVersion(unsigned Minor, const Value &At,
                                  const Twine &Feature) {
  for (const TargetDevice &Target : Options.Devices)
    if (Minor > Target.SPIRVMinorVersion)
      fail(At,
           Feature + " " + Target.lacks("SPIR-V 1." + std::to_string(Minor)));
  if (!allowsVersion(Minor))
    fail(At, Feature + " needs SPIR-V 1." + Twine(Minor) +
                 ", but --spirv-version is 1." +
                 Twine(Options.MaxMinorVersion));
  Out.requireVersion(Minor);
}

Id ModuleWriter::constant(Constant *C) {
  if (Id Known = Constants.lookup(C))
    return Known;
  Id Result = declareConstant(C);
  return Constants[C] = Result;
}

Id ModuleWriter::declareConstant(Constant *C) {
  Type *Type = C->getType();
  Id TypeId = Types.get(Type);
  if (isa<UndefValue>(C))
    return Out.intern(spv::OpUndef, TypeId, {});
  if (Type->isIntegerTy(1))
    return Out.intern(C->isNullValue() ? spv::OpConstantFalse
                                       : spv::OpConstantTrue,
                      TypeId, {});
  // A scalar zero is no OpConstantNull, which old translators take for an
  // OpConstant with no words.
  if (Type->isIntegerTy() || Type->isFloatingPointTy()) {
    APInt Value = isa<ConstantInt>(C)
                      ? cast<ConstantInt>(C)->getValue()
                      : cast<ConstantFP>(C)->getValue().bitcastToAPInt();
    uint32_t Literal[] = {Lo_32(Value.getZExtValue()),
                          Hi_32(Value.getZExtValue())};
    return Out.intern(spv::OpConstant, TypeId,
                      Words(Literal, Value.getBitWidth() > 32 ? 2 : 1));
  }
  if (C->isNullValue())
    return Out.intern(spv::OpConstantNull, TypeId, {});
  WordList Elements;
  for (Constant *Element : definedElementsOf(*C))
    Elements.push_back(constant(Element));
  return Out.declare(spv::OpConstantComposite, TypeId, Elements);
}

Id ModuleWriter::variable(GlobalVariable &Variable) {
  auto [Entry, IsNew] = Variables.try_emplace(&Variable);
  if (!IsNew)
    return Entry->second
               ? Entry->second
               : fail(Variable, "SPIR-V cannot express the initialiser of '" +
                                    sourceNameOf(Variable) +
                                    "', which leads back to its own address");
  unsigned Space = Variable.getAddressSpace();
  if (Space == PrivateSpace || Space == GenericSpace)
    return fail(Variable, "'" + sourceNameOf(Variable) +
                              "' must be in the global or constant address "
                              "space");

  spv::StorageClass Storage = storageClassOf(Space);
  WordList Operands = {Storage};
  if (Variable.hasInitializer() && Space != LocalSpace)
    Operands.push_back(
        InitializerWriter(*this, Variable).write(Variable.getInitializer()));
  Id Result =
      Out.declare(spv::OpVariable,
                  Types.pointer(Storage, Variable.getValueType()), Operands);
  Out.name(Result, Variable.getName());
  if (Variable.isConstant())
    Out.decorate(Result, spv::DecorationConstant);
  if (MaybeAlign Alignment = Variable.getAlign())
    Out.decorate(Result, spv::DecorationAlignment,
                 {uint32_t(Alignment->value())});
  setLinkage(Result, Variable);
  checkNewCapabilities(Variable);
  return Variables[&Variable] = Result;
}

Id ModuleWriter::builtinVariable(spv::BuiltIn Builtin, Type *Type) {
  Id &Result = BuiltinVariables[Builtin];
  if (!Result) {
    Result = Out.declare(spv::OpVariable,
                         Types.pointer(spv::StorageClassInput, Type),
                         {spv::StorageClassInput});
    Out.decorate(Result, spv::DecorationBuiltIn, {Builtin});
    Out.decorate(Result, spv::DecorationConstant);
  }
  return Result;
}

Id ModuleWriter::function(Function &F) {
  Id &Result = Functions[&F];
  if (!Result)
    Result = Out.newId();
  return Result;
}

Id ModuleWriter::sourceFile(StringRef Name) {
  Id &Result = SourceFiles[Name];
  if (!Result)
    Result = Out.string(Name);
  return Result;
}

void ModuleWriter::setLinkage(Id Target, const GlobalObject &Object) {
  // Each module that uses an inline function has its own copy.
  if (!Object.isDiscardableIfUnused())
    Out.setLinkage(Target, Object.getName(),
                   Object.isDeclaration() ? spv::LinkageTypeImport
                                          : spv::LinkageTypeExport);
}

Type *ModuleWriter::pointeeOf(Argument &Parameter) {
  if (!Parameter.getType()->isPointerTy())
    return nullptr;
  if (Type *Known = Pointees.lookup(&Parameter))
    return Known;
  Function &F = *Parameter.getParent();
  Type *Pointee = Parameter.getPointeeInMemoryValueType();
  if (!Pointee && isKernel(F))
    Pointee = declaredPointee(Parameter);
  // Modules that are linked must agree on a function's type, and so must a
  // block with those who enqueue it.
  bool IsFreeToChoose =
      isKernel(F) ? F.hasMetadata("kernel_arg_type") : F.hasLocalLinkage();
  if (!Pointee)
    Pointee = IsFreeToChoose ? preferredPointee(Parameter)
                             : Type::getInt8Ty(M.getContext());
  return Pointees[&Parameter] = Pointee;
}

Type *ModuleWriter::preferredPointee(Value &Pointer) {
  for (Use &Use : Pointer.uses()) {
    User *User = Use.getUser();
    if (auto *Step = dyn_cast<GetElementPtrInst>(User))
      return Step->getSourceElementType();
    if (getLoadStorePointerOperand(User) == &Pointer)
      return getLoadStoreType(User);
    if (auto *Call = dyn_cast<CallInst>(User))
      if (Function *Callee = Call->getCalledFunction();
          Callee && !Callee->isDeclaration() &&
          Use.getOperandNo() < Callee->arg_size())
        return pointeeOf(*Callee->getArg(Use.getOperandNo()));
  }
  return Type::getInt8Ty(M.getContext());
}

static uint32_t functionControlOf(const Function &F) {
  if (isKernel(F))
    return spv::FunctionControlMaskNone;
  if (F.hasFnAttribute(Attribute::NoInline))
    return spv::FunctionControlDontInlineMask;
  if (F.hasFnAttribute(Attribute::AlwaysInline))
    return spv::FunctionControlInlineMask;
  return spv::FunctionControlMaskNone;
}

WordList ModuleWriter::writeSignature(Function &F, Section &To) {
  WordList Signature = {Types.get(F.getReturnType())};
  for (Argument &Parameter : F.args())
    Signature.push_back(Types.get(Parameter.getType(), pointeeOf(Parameter)));
  Id Self = function(F);
  To.add(spv::OpFunction, {Signature[0], Self, functionControlOf(F),
                           Out.intern(spv::OpTypeFunction, 0, Signature)});
  Out.name(Self, F.getName());

  WordList Parameters;
  for (Argument &Parameter : F.args()) {
    Parameters.push_back(Out.newId());
    To.add(spv::OpFunctionParameter,
           {Signature[Parameters.size()], Parameters.back()});
    decorateParameter(Parameters.back(), Parameter);
  }
  if (isKernel(F))
    describeArguments(*this, F, Parameters);
  else
    setLinkage(Self, F);
  checkNewCapabilities(F);
  return Parameters;
}

void ModuleWriter::decorateParameter(Id Target, const Argument &Parameter) {
  static constexpr std::pair<Attribute::AttrKind,
                             spv::FunctionParameterAttribute>
      Table[] = {
          {Attribute::ZExt, spv::FunctionParameterAttributeZext},
          {Attribute::SExt, spv::FunctionParameterAttributeSext},
          {Attribute::ByVal, spv::FunctionParameterAttributeByVal},
          {Attribute::StructRet, spv::FunctionParameterAttributeSret},
          {Attribute::NoAlias, spv::FunctionParameterAttributeNoAlias},
      };
  for (auto [Kind, Attribute] : Table)
    if (Parameter.hasAttribute(Kind) && !Parameter.getType()->isIntegerTy(1))
      Out.decorate(Target, spv::DecorationFuncParamAttr, {Attribute});
  if (Parameter.getType()->isPointerTy())
    if (MaybeAlign Alignment = Parameter.getParamAlign())
      Out.decorate(Target, spv::DecorationAlignment,
                   {uint32_t(Alignment->value())});
}

} // namespace oclc::spirv
