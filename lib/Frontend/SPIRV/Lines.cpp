#include "Frontend/SPIRV/Lines.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc::spirv {

LineTables::LineTables(const ParsedModule &In, Module &M) : In(In), Builder(M) {
  M.addModuleFlag(Module::Warning, "Debug Info Version",
                  DEBUG_METADATA_VERSION);
  Builder.createCompileUnit(
      dwarf::DW_LANG_OpenCL, Builder.createFile(M.getName(), "."), "",
      /*isOptimized=*/true, "", 0, "", DICompileUnit::LineTablesOnly);
}

/// No validator has seen the operands of an OpLine.
DIFile *LineTables::fileOf(const ParsedInstruction &I) {
  StringRef Name;
  if (I.Line[0] < DenseMapInfo<Id>::getTombstoneKey())
    if (const ParsedInstruction &File = In.definition(I.Line[0]);
        File.Op == spv::OpString)
      Name = textOf(File.Operands);
  return Builder.createFile(Name, ".");
}

void LineTables::startFunction(llvm::Function &F,
                               ArrayRef<ParsedInstruction> Code) {
  const ParsedInstruction *First =
      find_if(Code, [](const ParsedInstruction &I) {
        return I.Line || I.Op == spv::OpFunctionEnd;
      });
  DIFile *File = First != Code.end() && First->Line
                     ? fileOf(*First)
                     : Builder.createFile("", ".");
  Function = Builder.createFunction(
      File, demangle(In.name(Code[0].Result)), "", File, 0,
      Builder.createSubroutineType(Builder.getOrCreateTypeArray({})), 0,
      DINode::FlagZero, DISubprogram::SPFlagDefinition);
  F.setSubprogram(Function);
}

DebugLoc LineTables::locationOf(const ParsedInstruction &I) {
  LLVMContext &Context = Function->getContext();
  if (!I.Line)
    return DILocation::get(Context, 0, 0, Function);
  return DILocation::get(Context, I.Line[1], I.Line[2],
                         Builder.createLexicalBlockFile(Function, fileOf(I)));
}

} // namespace oclc::spirv
