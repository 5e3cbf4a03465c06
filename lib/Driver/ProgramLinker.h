// Links the modules of a program, and names the files when that fails.

#ifndef OCLC_DRIVER_PROGRAMLINKER_H
#define OCLC_DRIVER_PROGRAMLINKER_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace llvm {
class GlobalValue;
class Module;
} // namespace llvm

namespace oclc {

class ProgramLinker {
public:
  ~ProgramLinker();

  /// Fails on each symbol that an earlier file defines too. \p File must
  /// outlive the linker.
  llvm::Error add(std::unique_ptr<llvm::Module> M, llvm::StringRef File);

  /// Fails on each symbol that \p Linked uses, and that neither a file nor
  /// OpenCL defines.
  llvm::Error checkUndefined(const llvm::Module &Linked) const;

  /// Everything that was added.
  std::unique_ptr<llvm::Module> take();

private:
  llvm::Error record(const llvm::GlobalValue &Symbol, llvm::StringRef File);

  std::unique_ptr<llvm::Module> Program;
  llvm::StringMap<llvm::StringRef> DefinedIn;
  llvm::StringMap<llvm::SmallVector<llvm::StringRef, 1>> UsedIn;
};

/// Where no file defines a function but as `inline`, gives its callers that
/// definition. Removes the inline functions that nothing calls.
void bindInlineFunctions(llvm::Module &Linked);

} // namespace oclc

#endif
