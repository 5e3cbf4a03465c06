// What a module says about its kernels.

#include "Backend/Passes/KernelDescription.h"
#include "Backend/SPIRV/Passes/LegalTypes.h"
#include "Backend/SPIRV/Writer/ModuleWriter.h"
#include "llvm/IR/Constants.h"

using namespace llvm;

namespace oclc::spirv {

static StringRef argumentText(const Argument &Parameter, StringRef Kind) {
  const MDNode *List = Parameter.getParent()->getMetadata(Kind);
  if (!List || Parameter.getArgNo() >= List->getNumOperands())
    return "";
  return cast<MDString>(List->getOperand(Parameter.getArgNo()))->getString();
}

Type *declaredPointee(const Argument &Parameter) {
  StringRef Text = argumentText(Parameter, "kernel_arg_base_type");
  Type *Pointee = consumeTypeName(Text, Parameter.getContext()).Type;
  unsigned Width;
  if (Pointee && Text.consume_front(" __attribute__((ext_vector_type(") &&
      !Text.consumeInteger(10, Width) && Text.consume_front(")))"))
    Pointee = FixedVectorType::get(Pointee, Width);
  return Pointee && Text == "*" && isLegal(Pointee) ? Pointee : nullptr;
}

void describeArguments(ModuleWriter &Module, const Function &Kernel,
                       Words Parameters) {
  for (auto [Parameter, Target] : zip_equal(Kernel.args(), Parameters)) {
    Module.Out.name(Target, argumentText(Parameter, "kernel_arg_name"));
    if (argumentText(Parameter, "kernel_arg_type_qual").contains("volatile"))
      Module.Out.decorate(Target, spv::DecorationVolatile);
  }
  // SPIR-V has no place for typedef names, signs or `const`. Drivers know the
  // translator's convention, a string such as "kernel_arg_type.k.int*,float,".
  for (StringRef Kind : {"kernel_arg_type", "kernel_arg_type_qual"}) {
    if (Kernel.arg_empty() || !Kernel.hasMetadata(Kind))
      continue;
    std::string Text = (Kind + "." + Kernel.getName() + ".").str();
    for (const Argument &Parameter : Kernel.args())
      (Text += argumentText(Parameter, Kind)) += ',';
    Module.Out.string(Text);
  }
}

static uint32_t vectorTypeHint(const MDNode &Hint) {
  Type *Hinted = cast<ValueAsMetadata>(Hint.getOperand(0))->getType();
  // The low half counts through char, short, int, long, half, float, double.
  uint32_t Scalar = Log2_32(Hinted->getScalarSizeInBits() / 8) +
                    3 * Hinted->isFPOrFPVectorTy();
  auto *Vector = dyn_cast<FixedVectorType>(Hinted);
  return (Vector ? Vector->getNumElements() : 0) << 16 | Scalar;
}

static void writeExecutionModes(ModuleWriter &Module, Function &Kernel,
                                bool ForbidsContraction) {
  auto Add = [&](spv::ExecutionMode Mode, Words Operands = {}) {
    Module.Out.ExecutionModes.add(spv::OpExecutionMode,
                                  {Module.function(Kernel), Mode}, Operands);
  };
  auto AddNumbers = [&](StringRef Kind, spv::ExecutionMode Mode) {
    const MDNode *Numbers = Kernel.getMetadata(Kind);
    if (!Numbers)
      return false;
    WordList Operands;
    for (const MDOperand &Number : Numbers->operands())
      Operands.push_back(mdconst::extract<ConstantInt>(Number)->getZExtValue());
    Add(Mode, Operands);
    return true;
  };

  if (ForbidsContraction)
    Add(spv::ExecutionModeContractionOff);
  AddNumbers("reqd_work_group_size", spv::ExecutionModeLocalSize);
  AddNumbers("work_group_size_hint", spv::ExecutionModeLocalSizeHint);
  if (const MDNode *Hint = Kernel.getMetadata("vec_type_hint"))
    Add(spv::ExecutionModeVecTypeHint, {vectorTypeHint(*Hint)});
  if (AddNumbers("intel_reqd_sub_group_size", spv::ExecutionModeSubgroupSize)) {
    Module.requireVersion(1, Kernel, "a required sub-group size");
    Module.Out.require(spv::CapabilitySubgroupDispatch);
  }
}

static void writeEntryPoint(ModuleWriter &Module, Function &Kernel) {
  Footprint Whole;
  Whole.Uses.insert(&Kernel);
  for (size_t Next = 0; Next < Whole.Uses.size(); ++Next) {
    const Footprint &Part = Module.footprint(*Whole.Uses[Next]);
    Whole.Uses.insert_range(Part.Uses);
    Whole.BuiltinVariables.insert_range(Part.BuiltinVariables);
    Whole.ForbidsContraction |= Part.ForbidsContraction;
  }

  WordList Interface(Whole.BuiltinVariables.getArrayRef());
  if (Module.Out.minorVersion() >= 4)
    for (GlobalObject *Used : Whole.Uses)
      if (auto *Variable = dyn_cast<GlobalVariable>(Used))
        Interface.push_back(Module.variable(*Variable));
  Module.Out.EntryPoints.addWithText(
      spv::OpEntryPoint, {spv::ExecutionModelKernel, Module.function(Kernel)},
      Kernel.getName(), Interface);
  writeExecutionModes(Module, Kernel, Whole.ForbidsContraction);
}

void writeEntryPoints(ModuleWriter &Module) {
  for (Function &F : Module.M)
    if (isKernel(F))
      writeEntryPoint(Module, F);
}

} // namespace oclc::spirv
