// A shared object in memory, which gdb, perf and Valgrind can name.
//
// They all read the file that was mapped, and perf does so after the process
// has ended. So the code is loaded from the cache's folder. Where that cannot
// be, it is loaded from a memory file, which only a debugger can read.

#ifndef OCLC_RUNTIME_CORE_MAPPING_H
#define OCLC_RUNTIME_CORE_MAPPING_H

#include "System/File.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace oclc::runtime {

class BuildCache;

/// The code stays where it is while this lives. It has its own variables.
class Mapping {
public:
  static llvm::Expected<std::shared_ptr<const Mapping>>
  load(llvm::StringRef Bytes);
  ~Mapping();

  /// Null if there is no such symbol.
  char *find(const std::string &Symbol) const;
  /// A symbol has the same distance from this in each mapping of one object.
  char *base() const { return Base; }

private:
  void open(const std::string &Path);
  void openInFolder(const BuildCache &Folder, llvm::StringRef Bytes);
  llvm::Error openInMemory(llvm::StringRef Bytes, bool IsDebugged);

  void *Handle = nullptr;
  char *Base = nullptr;
  /// The file in the folder that no other mapping of this process may use.
  std::string Claimed;
  /// The memory file, while a debugger may want it.
  File Image;
};

} // namespace oclc::runtime

#endif
