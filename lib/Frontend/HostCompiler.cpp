#include "Frontend/HostCompiler.h"

#include "Frontend/Budget.h"
#include "Frontend/Sema/Hooks.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;

namespace oclc {

static constexpr std::pair<const char *, const char *> HostHeaders[] = {
    {"/stdbool.h", "#define bool _Bool"},
    {"/stddef.h", "typedef __SIZE_TYPE__ size_t;\n"
                  "#define offsetof __builtin_offsetof"},
    {"/stdint.h", "typedef signed char int8_t; typedef unsigned char uint8_t;"
                  "typedef short int16_t; typedef unsigned short uint16_t;"
                  "typedef int int32_t; typedef unsigned uint32_t;"
                  "typedef long int64_t; typedef unsigned long uint64_t;"}};

namespace {
class HostAction : public ASTFrontendAction {
public:
  explicit HostAction(llvm::LLVMContext &Context) : Context(Context) {}

  std::unique_ptr<llvm::Module> Result;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef) override {
    Clang.setExternalSemaSource(llvm::makeIntrusiveRefCnt<Hooks>(Unused));
    std::unique_ptr<CodeGenerator> Made = CreateLLVMCodeGen(Clang, "", Context);
    Generator = Made.get();
    return Made;
  }
  void EndSourceFileAction() override { Result = Generator->ReleaseModule(); }

  llvm::LLVMContext &Context;
  Budget Unused;
  CodeGenerator *Generator = nullptr;
};
} // namespace

llvm::Expected<std::unique_ptr<llvm::Module>>
compileHostC(StringRef Source, const llvm::Triple &System,
             llvm::LLVMContext &Context) {
  auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (auto [Name, Text] : HostHeaders)
    Files->addFile(Name, 0, llvm::MemoryBuffer::getMemBuffer(Text));
  Files->addFile("/glue.c", 0, llvm::MemoryBuffer::getMemBufferCopy(Source));

  std::string Log;
  llvm::raw_string_ostream OS(Log);
  CompilerInstance Clang;
  Clang.setVirtualFileSystem(Files);
  Clang.createDiagnostics(
      new TextDiagnosticPrinter(OS, Clang.getDiagnosticOpts()));
  Clang.setVerboseOutputStream(OS);
  HostAction Work(Context);
  if (CompilerInvocation::CreateFromArgs(
          Clang.getInvocation(),
          {"-triple", System.str().c_str(), "-target-feature",
           System.isX86() ? "+sse2" : "+neon", "-std=c11", "-ffreestanding",
           "-O1", "-pic-level", "2", "-funwind-tables=2", "-I/", "/glue.c"},
          Clang.getDiagnostics()) &&
      Clang.ExecuteAction(Work))
    return std::move(Work.Result);
  return llvm::createStringError("internal error: the C that oclc has written "
                                 "does not compile:\n" +
                                 StringRef(Log).rtrim());
}

} // namespace oclc
