#include "Frontend/SPIRMangling.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

static constexpr std::pair<StringRef, StringRef> Qualifiers[] = {
    {"U9CLprivate", ""},
    {"U8CLglobal", "U3AS1"},
    {"U10CLconstant", "U3AS2"},
    {"U7CLlocal", "U3AS3"},
    {"U9CLgeneric", "U3AS4"}};

void restoreSPIRMangling(Module &M) {
  for (GlobalValue &G : M.global_values()) {
    // Each module that uses an inline function or a template has its own copy.
    if (G.isDiscardableIfUnused() || !G.getName().starts_with("_Z"))
      continue;
    std::string Name = G.getName().str();
    for (auto [Named, Numbered] : Qualifiers)
      for (size_t At = 0; (At = Name.find(Named, At)) != std::string::npos;)
        Name.replace(At, Named.size(), Numbered);
    G.setName(Name);
  }
}

} // namespace oclc
