#include "Frontend/SPIRV/Step.h"
#include "SPIRV/Types.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace oclc::spirv {

std::string imageName(const TargetExtType &Type) {
  ImageType Image(Type);
  return ("image" + Twine(Image.dimensions()) + "d" +
          (Image.Dim == spv::DimBuffer ? "_buffer" : "") +
          (Image.IsArray ? "_array" : "") +
          (Image.IsMultisampled ? "_msaa" : "") +
          (Image.IsDepth ? "_depth" : ""))
      .str();
}

/// The context keeps the text.
static StringRef mangledNameOf(const TargetExtType &Type) {
  if (Type.getName() != "spirv.Image")
    return StringSwitch<StringRef>(Type.getName())
        .Case("spirv.Event", "ocl_event")
        .Case("spirv.DeviceEvent", "ocl_clkevent")
        .Case("spirv.ReserveId", "ocl_reserveid")
        .Default("ocl_sampler");
  static constexpr const char *Accesses[] = {"_ro", "_wo", "_rw"};
  std::string Name =
      "ocl_" + imageName(Type) + Accesses[ImageType(Type).Access];
  return MDString::get(Type.getContext(), Name)->getString();
}

static MangledType mangledTypeOf(Type *Type, bool IsSigned) {
  MangledType Mangled;
  if (auto *Opaque = dyn_cast<TargetExtType>(Type)) {
    Mangled.Element = MangledType::Named;
    Mangled.Name = mangledNameOf(*Opaque);
  } else if (Type->getScalarSizeInBits() >= 8) {
    Mangled.Element = Type->isFPOrFPVectorTy() ? MangledType::Float
                      : IsSigned               ? MangledType::Signed
                                               : MangledType::Unsigned;
    Mangled.Bits = Type->getScalarSizeInBits();
    if (auto *Vector = dyn_cast<FixedVectorType>(Type))
      Mangled.Width = Vector->getNumElements();
  }
  return Mangled;
}

BuiltinArgument::BuiltinArgument(llvm::Value *Value, bool IsSigned)
    : Value(Value), Type(mangledTypeOf(Value->getType(), IsSigned)) {}

BuiltinArgument::BuiltinArgument(llvm::Value *Pointer, llvm::Type *Pointee,
                                 bool IsSigned)
    : Value(Pointer), Type(mangledTypeOf(Pointee, IsSigned)) {
  Type.IsPointer = true;
  if (Pointer->getType()->isPointerTy())
    Type.Space = Pointer->getType()->getPointerAddressSpace();
}

BuiltinArgument BuiltinArgument::toConst() const {
  BuiltinArgument Copy = *this;
  Copy.Type.IsConst = true;
  return Copy;
}

BuiltinArgument BuiltinArgument::named(StringRef Name) const {
  BuiltinArgument Copy = *this;
  Copy.Type = {.Element = MangledType::Named, .Name = Name};
  return Copy;
}

BuiltinArgument Step::word(size_t N) const {
  return {B.CreateZExtOrTrunc(value(N), B.getInt32Ty()), false};
}

BuiltinArgument Step::size(size_t N) const {
  return {
      B.CreateZExtOrTrunc(value(N), B.getIntPtrTy(Reader.M.getDataLayout())),
      false};
}

BuiltinArgument Step::argument(size_t N, bool IsSigned) const {
  Value *Operand = value(N);
  if (Operand->getType()->isPointerTy())
    return {Operand, Reader.pointee(I[N]), IsSigned};
  return {Operand, IsSigned};
}

void makeDeviceFunction(Function &F) {
  F.setCallingConv(CallingConv::SPIR_FUNC);
  F.setConvergent();
  F.setDoesNotThrow();
}

SmallVector<Id> parametersOf(ArrayRef<ParsedInstruction> Code) {
  SmallVector<Id> Parameters;
  for (const ParsedInstruction &I : Code) {
    if (I.Op == spv::OpLabel || I.Op == spv::OpFunctionEnd)
      break;
    if (I.Op == spv::OpFunctionParameter)
      Parameters.push_back(I.Result);
  }
  return Parameters;
}

CallInst *Step::callSymbol(StringRef Symbol, FunctionType *Type,
                           ArrayRef<Value *> Arguments) const {
  FunctionCallee Callee = Reader.M.getOrInsertFunction(Symbol, Type);
  if (auto *F = dyn_cast<Function>(Callee.getCallee()); F && F->use_empty())
    makeDeviceFunction(*F);
  CallInst *Call = B.CreateCall(Callee, Arguments);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  return Call;
}

CallInst *Step::call(const Twine &Name, Type *Returns,
                     ArrayRef<BuiltinArgument> Arguments) const {
  std::string Text = Name.str();
  BuiltinSignature Signature{Text};
  SmallVector<Value *, 6> Values;
  SmallVector<Type *, 6> Types;
  for (const BuiltinArgument &Argument : Arguments) {
    Signature.Parameters.push_back(Argument.Type);
    Values.push_back(Argument.Value);
    Types.push_back(Argument.Value->getType());
  }
  return callSymbol(mangleBuiltin(Signature),
                    FunctionType::get(Returns, Types, false), Values);
}

static FastMathFlags fastMathFlagsOf(const Step &S) {
  uint32_t Mode = S.Reader.In.literal(S.I.Result, spv::DecorationFPFastMathMode)
                      .value_or(0);
  if (Mode & spv::FPFastMathModeFastMask)
    return FastMathFlags::getFast();
  FastMathFlags Flags;
  Flags.setNoNaNs(Mode & spv::FPFastMathModeNotNaNMask);
  Flags.setNoInfs(Mode & spv::FPFastMathModeNotInfMask);
  Flags.setNoSignedZeros(Mode & spv::FPFastMathModeNSZMask);
  Flags.setAllowReciprocal(Mode & spv::FPFastMathModeAllowRecipMask);
  Flags.setAllowContract(Mode & spv::FPFastMathModeAllowContractFastINTELMask);
  Flags.setAllowReassoc(Mode & spv::FPFastMathModeAllowReassocINTELMask);
  return Flags;
}

Value *readStep(const Step &S) {
  S.B.setFastMathFlags(fastMathFlagsOf(S));
  for (auto *ReadFamily :
       {readMemory, readArithmetic, readConversion, readComposite, readExtended,
        readAtomic, readImage, readGroup, readExtension, readPipe, readEnqueue})
    if (Value *Result = ReadFamily(S))
      return Result;
  return S.Reader.unsupported(S.I);
}

} // namespace oclc::spirv
