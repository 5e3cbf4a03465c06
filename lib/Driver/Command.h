#ifndef OCLC_DRIVER_COMMAND_H
#define OCLC_DRIVER_COMMAND_H

#include "llvm/ADT/ArrayRef.h"

namespace oclc {

/// Does what a command line asks, given without the program's name, and gives
/// the exit status. It leaves memory for the end of the process to free.
int runCommand(llvm::ArrayRef<const char *> Arguments);

} // namespace oclc

#endif
