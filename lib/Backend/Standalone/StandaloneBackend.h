// Kernels as C functions, in an ELF object or a shared library. It is linked
// from the kernels' code for each processor, the glue, and the support code.

#ifndef OCLC_BACKEND_STANDALONE_STANDALONEBACKEND_H
#define OCLC_BACKEND_STANDALONE_STANDALONEBACKEND_H

#include "Backend/CPU/CPUBackend.h"
#include "Backend/Standalone/Interface.h"

namespace oclc {

/// Refuses what cannot run without the runtime, and what no call could run.
llvm::Error checkStandsAlone(llvm::Module &M);

/// CPUOptions::SymbolSuffix. It is a hash of the name of a function, which no
/// other object of a link can have.
std::string symbolSuffix(const CInterface &Interface, size_t Version);

struct StandaloneLink {
  std::string Architecture;
  bool IsShared = false;
  bool FlushesDenormals = false;
};

llvm::Expected<std::string> linkStandalone(const CInterface &Interface,
                                           llvm::ArrayRef<CPUCode> Versions,
                                           const StandaloneLink &Options);

} // namespace oclc

#endif
