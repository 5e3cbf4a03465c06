// A SPIR-V module, understood just well enough to specialise it. The compiler
// validates the rest.

#ifndef OCLC_RUNTIME_CORE_INTERMEDIATEMODULE_H
#define OCLC_RUNTIME_CORE_INTERMEDIATEMODULE_H

#include "Runtime/Core/Status.h"

#include <optional>
#include <vector>

namespace oclc::runtime {

class IntermediateModule {
public:
  /// Nothing unless \p Bytes are a SPIR-V header and whole instructions.
  static std::optional<IntermediateModule> parse(llvm::StringRef Bytes);

  /// Makes \p Value the default of the specialisation constants with that ID.
  Status specialise(uint32_t SpecId, llvm::StringRef Value);

  llvm::StringRef bytes() const {
    return {reinterpret_cast<const char *>(Words.data()),
            Words.size() * sizeof(uint32_t)};
  }

private:
  struct Constant {
    uint32_t SpecId;
    /// The index of its instruction's first word.
    size_t Position;
    /// In bytes; 1 for a boolean.
    size_t Size;
  };

  std::vector<uint32_t> Words;
  std::vector<Constant> Constants;
};

} // namespace oclc::runtime

#endif
