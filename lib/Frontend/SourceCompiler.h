// OpenCL C or C++ source in, an unoptimised SPIR module out.

#ifndef OCLC_FRONTEND_SOURCECOMPILER_H
#define OCLC_FRONTEND_SOURCECOMPILER_H

#include "Frontend/Extensions.h"
#include "Frontend/Language.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <memory>
#include <string>
#include <vector>

namespace llvm {
class LLVMContext;
class Module;
namespace vfs {
class FileSystem;
} // namespace vfs
} // namespace llvm

namespace oclc {

/// Marks the declaration of a function that is no builtin, so that the program
/// has to define it.
inline constexpr char ImportAttribute[] = "oclc-import";

/// Marks an inline function that other files may call. Its value is the symbol,
/// as the function is its file's own and may be renamed. Until the program is
/// linked, the module lists it as used.
inline constexpr char InlineAttribute[] = "oclc-inline";

enum class SourceAction { Preprocess, CheckSyntax, EmitModule };

struct SourceOptions {
  SourceAction Action = SourceAction::EmitModule;
  const Language *Lang = nullptr;
  unsigned PointerBits = 64;
  /// The value of __OPENCL_VERSION__.
  unsigned DeviceVersion = 300;
  ExtensionSet Extensions;
  /// -D, -I, -W and the like, as `clang -cc1` takes them.
  std::vector<std::string> ClangArguments;
  /// After all other folders.
  bool SearchesWorkingDirectory = false;
  bool LineTables = false;
  /// Besides the line tables.
  bool DescribesVariables = false;
  /// Nothing will be linked to the module, so what no kernel calls may be left
  /// out of it.
  bool IsWholeProgram = false;
  /// Saves the time of freeing memory, for a process that ends soon.
  bool MayLeak = false;
};

struct SourceResult {
  bool Succeeded = false;
  std::unique_ptr<llvm::Module> Module;
  std::string PreprocessedText;
  /// In the order of their first use, without the embedded headers.
  std::vector<std::string> IncludedFiles;
  /// Whether __DATE__, __TIME__ or __TIMESTAMP__ was expanded.
  bool UsesTime = false;
};

/// \p Source ends in a null character, and includes are relative to its name.
/// Diagnostics go to \p Log, in colour if that is enabled there.
SourceResult compileSource(llvm::MemoryBufferRef Source,
                           const SourceOptions &Options,
                           llvm::vfs::FileSystem &Files,
                           llvm::LLVMContext &Context, llvm::raw_ostream &Log);

/// The versions of Clang and LLVM.
llvm::StringRef clangVersion();

} // namespace oclc

#endif
