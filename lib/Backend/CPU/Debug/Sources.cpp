// Until code is generated, a file that is on no disk keeps its name, for
// diagnostics, and the module lists it with its text:
//
//   !oclc.sources = !{!{!DIFile(filename: "<source>"), !"kernel void ..."}}

#include "Backend/CPU/Debug/Debug.h"

#include "Program/DebugSources.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace oclc {

static constexpr StringLiteral ListName = "oclc.sources";

// The operands of a DIFile, and the first of any other DIScope.
enum : unsigned { NameOperand = 0, FolderOperand = 1, FileOperand = 0 };

static SetVector<DIFile *> filesWithCode(const Module &M) {
  DebugInfoFinder Found;
  Found.processModule(M);
  SetVector<DIFile *> Files;
  for (DIScope *Scope : concat<DIScope *>(Found.subprograms(), Found.scopes()))
    if (isa<DILocalScope>(Scope) && Scope->getFile())
      Files.insert(Scope->getFile());
  return Files;
}

void keepSources(Module &M, MemoryBufferRef Main, vfs::FileSystem &Files) {
  LLVMContext &Context = M.getContext();
  ErrorOr<std::string> Here = Files.getCurrentWorkingDirectory();
  auto Keep = [&](DIFile *File, StringRef Text) {
    M.getOrInsertNamedMetadata(ListName)->addOperand(
        MDNode::get(Context, {File, MDString::get(Context, Text)}));
  };
  for (DIFile *File : filesWithCode(M)) {
    StringRef Name = File->getFilename();
    SmallString<128> Path(Name);
    if (Here)
      sys::path::make_absolute(*Here, Path);
    if (sys::fs::is_regular_file(Path))
      continue;
    if (Name == Main.getBufferIdentifier())
      Keep(File, Main.getBuffer());
    else if (auto Text = Files.getBufferForFile(Name))
      Keep(File, (*Text)->getBuffer());
  }
}

SmallVector<std::pair<DIFile *, StringRef>> keptSources(const Module &M) {
  SmallVector<std::pair<DIFile *, StringRef>> Sources;
  if (const NamedMDNode *List = M.getNamedMetadata(ListName))
    for (const MDNode *Entry : List->operands())
      Sources.emplace_back(cast<DIFile>(Entry->getOperand(0)),
                           cast<MDString>(Entry->getOperand(1))->getString());
  return Sources;
}

void exportSources(Module &M) {
  auto Sources = keptSources(M);
  if (Sources.empty())
    return;
  LLVMContext &Context = M.getContext();
  std::string Folder = SourceFolderMark.str();
  Folder.resize(SourceFolderSize, '_');
  for (DICompileUnit *Unit : M.debug_compile_units())
    Unit->replaceOperandWith(FileOperand,
                             DIFile::get(Context, Unit->getFilename(), Folder));

  std::string Table;
  for (auto [File, Kept] : Sources) {
    std::string Text = Kept.str();
    std::ranges::replace(Text, '\0', ' ');
    std::string Name = nameForContents(Text, SourceSuffix);
    File->replaceOperandWith(NameOperand, MDString::get(Context, Name));
    File->replaceOperandWith(FolderOperand, MDString::get(Context, Folder));
    Table += Text + '\0';
  }
  // Each part of the program has the same.
  Constant *Bytes = ConstantDataArray::getString(Context, Table);
  auto *Variable =
      new GlobalVariable(M, Bytes->getType(), /*isConstant=*/true,
                         GlobalValue::WeakODRLinkage, Bytes, SourceTableSymbol);
  Variable->setComdat(M.getOrInsertComdat(SourceTableSymbol));
}

} // namespace oclc
