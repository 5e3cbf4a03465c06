// One shared object of native code. It is mapped when first needed, and only so
// many stay mapped, as each slows the dynamic loader and takes three mappings.

#ifndef OCLC_RUNTIME_CORE_LIBRARY_H
#define OCLC_RUNTIME_CORE_LIBRARY_H

#include "Runtime/Core/File.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <mutex>

namespace oclc::runtime {

/// The code stays where it is while this lives.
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
  void *Handle = nullptr;
  char *Base = nullptr;
  /// Open only for a debugger, which reads the symbols from it.
  File Image;
};

class Library {
public:
  /// Code with variables must stay mapped, and is not \p MayUnmap.
  Library(std::string Bytes, bool MayUnmap)
      : Bytes(std::move(Bytes)), MayUnmap(MayUnmap) {}
  ~Library();

  llvm::Expected<std::shared_ptr<const Mapping>> map();

private:
  const std::string Bytes;
  const bool MayUnmap;
  std::mutex Lock;
  std::weak_ptr<const Mapping> Current;
  std::shared_ptr<const Mapping> Pinned;
};

} // namespace oclc::runtime

#endif
