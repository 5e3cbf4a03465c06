// The types of kernels' arguments, from source, objects or SPIR-V.

#ifndef OCLC_BACKEND_PASSES_ARGUMENTTYPES_H
#define OCLC_BACKEND_PASSES_ARGUMENTTYPES_H

#include "Frontend/DataTypes.h"

namespace llvm {
class Argument;
} // namespace llvm

namespace oclc {

/// For a value or a pointer. Where the module says too little, a value is Bytes
/// and a pointer is to Void.
ArgumentType typeOfArgument(const llvm::Argument &Parameter);

} // namespace oclc

#endif
