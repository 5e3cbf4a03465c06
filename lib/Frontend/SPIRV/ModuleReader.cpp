#include "Frontend/SPIRV/ModuleReader.h"
#include "Frontend/SPIRV/Step.h"
#include "SPIRV/Tools.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace oclc::spirv {

ModuleReader::ModuleReader(const ParsedModule &In, Module &M,
                           ArrayRef<SpecConstantValue> SpecConstants)
    : In(In), M(M), B(M.getContext(), TargetFolder(M.getDataLayout())),
      SpecConstants(SpecConstants) {}

Constant *ModuleReader::fail(const Twine &Message) {
  if (!failed())
    Failure = Message.str();
  return B.getInt32(0);
}

Constant *ModuleReader::unsupported(const ParsedInstruction &I) {
  return fail("the SPIR-V instruction " + opcodeName(I.Op) +
              " is not supported");
}

Type *ModuleReader::type(Id Type) {
  if (llvm::Type *Known = Types.lookup(Type))
    return Known;
  return fail("invalid SPIR-V: %" + Twine(Type) + " is not a type")->getType();
}

Type *ModuleReader::pointee(Id Pointer) {
  const ParsedInstruction &Type = In.definition(In.definition(Pointer).Type);
  if (Type.Op != spv::OpTypePointer)
    return fail("invalid SPIR-V: %" + Twine(Pointer) + " is not a pointer")
        ->getType();
  return type(Type[1])->isSized() ? type(Type[1]) : B.getInt8Ty();
}

Value *ModuleReader::value(Id Value) {
  if (llvm::Value *Known = Values.lookup(Value))
    return Known;
  const ParsedInstruction &I = In.definition(Value);
  if (I.Op == spv::OpConstantSampler)
    return readSampler({*this, I});
  if (!In.has(Value, spv::DecorationBuiltIn))
    return fail("invalid SPIR-V: %" + Twine(Value) + " is not a value");
  AllocaInst *Copy = temporary(pointee(Value));
  B.CreateStore(readBuiltinVariable({*this, I}), Copy);
  return Copy;
}

Constant *ModuleReader::constant(Id Value) {
  if (auto *Known = dyn_cast_or_null<Constant>(Values.lookup(Value)))
    return Known;
  return fail("%" + Twine(Value) + " is not supported as a SPIR-V constant");
}

uint64_t ModuleReader::integer(Id Value) {
  if (auto *Known = dyn_cast<ConstantInt>(constant(Value)))
    return Known->getZExtValue();
  fail("invalid SPIR-V: %" + Twine(Value) + " is not a known integer");
  return 0;
}

MaybeAlign alignmentOf(uint32_t Bytes) {
  // Clang 22 writes 128 as -128.
  return MaybeAlign(Bytes & -Bytes);
}

MaybeAlign ModuleReader::alignment(Id Target) {
  if (std::optional<Id> Bytes = In.literal(Target, spv::DecorationAlignmentId))
    return alignmentOf(integer(*Bytes));
  return alignmentOf(In.literal(Target, spv::DecorationAlignment).value_or(0));
}

bool ModuleReader::hasAttribute(Id Parameter,
                                spv::FunctionParameterAttribute Wanted) const {
  return any_of(In.decorations(Parameter, spv::DecorationFuncParamAttr),
                [&](Words Operands) { return Operands[0] == Wanted; });
}

AllocaInst *ModuleReader::temporary(Type *Type) {
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Type);
}

Error ModuleReader::read(bool KeepsLines) {
  for (const SpecConstantValue &Given : SpecConstants)
    if (none_of(In.Preamble, [&](const ParsedInstruction &I) {
          return In.literal(I.Result, spv::DecorationSpecId) == Given.Id;
        }))
      fail("the module has no specialisation constant " + Twine(Given.Id));

  // An operation on constants that does not fold leaves its instructions here.
  Function *Scratch = Function::Create(FunctionType::get(B.getVoidTy(), false),
                                       GlobalValue::InternalLinkage, "", M);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Scratch));
  for (const ParsedInstruction &I : In.Preamble)
    if (!failed())
      readDeclaration(I);
  Scratch->eraseFromParent();

  auto ForEachFunction = [&](auto Read) {
    for (auto [Index, I] : enumerate(In.Instructions))
      if (I.Op == spv::OpFunction && !failed())
        Read(ArrayRef(In.Instructions).drop_front(Index));
  };
  ForEachFunction([&](auto Code) { declareFunction(Code); });
  if (KeepsLines &&
      any_of(In.Instructions, std::mem_fn(&ParsedInstruction::Line)))
    Lines.emplace(In, M);
  ForEachFunction([&](auto Code) { readFunctionBody(*this, Code); });
  B.SetCurrentDebugLocation({});
  Lines.reset();
  if (!failed())
    readEntryPoints(*this);
  for (auto [Object, Target] : Internals)
    if (!Object->hasName() && !In.name(Target).starts_with("llvm."))
      Object->setName(In.name(Target));

  // The validator lets some mismatches of types through.
  std::string Complaint;
  if (raw_string_ostream OS(Complaint); !failed() && verifyModule(M, &OS))
    fail("invalid SPIR-V: " + StringRef(Complaint).split('\n').first);
  return failed() ? createStringError(Failure) : Error::success();
}

} // namespace oclc::spirv

Expected<std::unique_ptr<Module>>
oclc::readSPIRV(MemoryBufferRef Input,
                ArrayRef<SpecConstantValue> SpecConstants, LLVMContext &Context,
                bool KeepsLines) {
  spirv::ParsedModule In;
  if (Error Failure = In.parse(Input.getBuffer()))
    return Failure;
  auto M = std::make_unique<Module>(Input.getBufferIdentifier(), Context);
  M->setTargetTriple(Triple(In.Is64Bit ? "spir64" : "spir"));
  // This is Clang's. LLVM would give `spir` the pointers of `spir64`.
  M->setDataLayout(std::string(In.Is64Bit ? "e" : "e-p:32:32") +
                   "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-"
                   "v256:256-v512:512-v1024:1024-G1");
  if (Error Failure =
          spirv::ModuleReader(In, *M, SpecConstants).read(KeepsLines))
    return Failure;
  return M;
}
