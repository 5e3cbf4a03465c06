#ifndef OCLC_DRIVER_REFLECTION_H
#define OCLC_DRIVER_REFLECTION_H

#include "Driver/Targets.h"

#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace oclc {

/// The JSON of --reflect, whose schema is in docs/build-integration.md.
std::string describeProgram(const llvm::Module &M, const Target &Machine);

} // namespace oclc

#endif
