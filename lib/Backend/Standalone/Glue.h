// The functions that the header declares, in C. Each hands the addresses of its
// arguments to the support code, and so Clang alone has to know the C ABI.

#ifndef OCLC_BACKEND_STANDALONE_GLUE_H
#define OCLC_BACKEND_STANDALONE_GLUE_H

#include "Backend/CPU/CPUBackend.h"
#include "Backend/Standalone/Interface.h"

namespace oclc {

std::string writeGlue(const CInterface &Interface,
                      llvm::ArrayRef<CPUCode> Versions, bool FlushesDenormals);

} // namespace oclc

#endif
