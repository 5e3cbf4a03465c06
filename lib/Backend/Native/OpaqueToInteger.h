#ifndef OCLC_BACKEND_NATIVE_OPAQUETOINTEGER_H
#define OCLC_BACKEND_NATIVE_OPAQUETOINTEGER_H

#include "llvm/IR/DerivedTypes.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace oclc {

/// Makes images, samplers and events 64-bit integers, wherever they are in a
/// type.
class OpaqueToInteger : public llvm::ValueMapTypeRemapper {
public:
  llvm::Type *remapType(llvm::Type *T) override;
};

} // namespace oclc

#endif
