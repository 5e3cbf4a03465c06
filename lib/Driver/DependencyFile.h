// The Make rule of -M and -MD, which Ninja and ccache read too.

#ifndef OCLC_DRIVER_DEPENDENCYFILE_H
#define OCLC_DRIVER_DEPENDENCYFILE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace oclc {

std::string quoteForMake(llvm::StringRef Path);

/// \p Targets are quoted already. Fails on a path that a rule cannot hold.
llvm::Expected<std::string> makeRule(llvm::ArrayRef<std::string> Targets,
                                     llvm::ArrayRef<std::string> Inputs,
                                     llvm::ArrayRef<std::string> Headers,
                                     bool EmptyHeaderRules);

} // namespace oclc

#endif
