// One shared object of native code. It is mapped when first needed, and only so
// many stay mapped, as each slows the dynamic loader and takes three mappings.

#ifndef OCLC_RUNTIME_CORE_LIBRARY_H
#define OCLC_RUNTIME_CORE_LIBRARY_H

#include "Runtime/Core/Mapping.h"

#include <mutex>

namespace oclc::runtime {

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
