// A build tool: makes a SPIR module of libclc's build for bare nvptx64, which
// uses nothing of that target but its numbers for address spaces.
//
//   oclc-convert-libclc INPUT OUTPUT
//
// libclc has no overloads for generic pointers there, so those for global
// pointers serve a second time.

#include "llvm/AsmParser/Parser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

/// Leaves the overloads that \p IsWanted picks, with what they use.
static void keepOnly(Module &M, function_ref<bool(Function &)> IsWanted) {
  for (GlobalObject &Object : M.global_objects())
    if (auto *F = dyn_cast<Function>(&Object);
        !Object.isDeclaration() && !(F && IsWanted(*F)))
      Object.setLinkage(GlobalValue::InternalLinkage);
  ModuleAnalysisManager NoAnalyses;
  GlobalDCEPass().run(M, NoAnalyses);
}

/// Its work-item functions know no smaller last group, and its events have
/// another type. For `native_sin` and the like it only names an instruction,
/// which not all of our targets have.
static bool isUsable(Function &F) {
  auto NeedsInstruction = [](Instruction &I) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    return Call &&
           is_contained({Intrinsic::cos, Intrinsic::exp, Intrinsic::exp2,
                         Intrinsic::log, Intrinsic::log10, Intrinsic::log2,
                         Intrinsic::sin},
                        Call->getIntrinsicID());
  };
  StringRef Name = F.getName();
  return Name.starts_with("_Z") && !Name.contains("get_global_") &&
         !Name.contains("ocl_event") &&
         none_of(instructions(F), NeedsInstruction);
}

/// Kernels pass vectors around of which they have set only some elements.
static AttributeList allowUndefined(AttributeList List, LLVMContext &Context) {
  for (unsigned Index : List.indexes())
    List = List.removeAttributeAtIndex(Context, Index, Attribute::NoUndef);
  return List;
}

static void adopt(Function &F) {
  F.setAttributes(allowUndefined(F.getAttributes(), F.getContext()));
  for (User *U : F.users()) {
    auto *Call = cast<CallInst>(U);
    Call->setAttributes(allowUndefined(Call->getAttributes(), F.getContext()));
  }
  if (F.isIntrinsic())
    return;
  F.setCallingConv(CallingConv::SPIR_FUNC);
  F.removeFnAttr("frame-pointer");
  F.removeFnAttr("target-features");
  for (User *Call : F.users())
    cast<CallInst>(Call)->setCallingConv(CallingConv::SPIR_FUNC);
  // A back end approximates the calls of sqrt that allow it before it links.
  if (F.getName().starts_with("_Z4sqrt"))
    for (Instruction &I : instructions(F))
      I.setMetadata(LLVMContext::MD_fpmath, nullptr);
}

/// In the text, one replacement reaches every type, and another every name.
static Expected<std::unique_ptr<Module>> renumberSpace(Module &M, char From,
                                                       char To) {
  std::string Text;
  raw_string_ostream(Text) << M;
  for (std::string Lead : {"addrspace(", "U3AS"})
    for (size_t At = 0; (At = Text.find(Lead + From, At)) != std::string::npos;)
      Text[At += Lead.size()] = To;
  SMDiagnostic Problem;
  if (auto Result = parseAssemblyString(Text, Problem, M.getContext()))
    return Result;
  return createStringError(Problem.getMessage());
}

int main(int Count, char **Arguments) {
  ExitOnError Check("oclc-convert-libclc: ");
  if (Count != 3)
    Check(createStringError("expected INPUT OUTPUT"));
  LLVMContext Context;
  auto File = Check(errorOrToExpected(MemoryBuffer::getFile(Arguments[1])));
  std::unique_ptr<Module> M = Check(parseBitcodeFile(*File, Context));
  keepOnly(*M, isUsable);
  for_each(*M, adopt);
  // Constant memory is 4 there and 2 here, where 4 is for generic pointers.
  M = Check(renumberSpace(*M, '4', '2'));

  std::unique_ptr<Module> Global = CloneModule(*M);
  keepOnly(*Global, [](Function &F) { return F.getName().contains("U3AS1"); });
  if (Linker::linkModules(*M, Check(renumberSpace(*Global, '1', '4'))))
    Check(createStringError("cannot add the generic overloads"));
  Check(writeToOutput(Arguments[2], [&](raw_ostream &Out) {
    WriteBitcodeToFile(*M, Out);
    return Error::success();
  }));
}
