#ifndef OCLC_BACKEND_PASSES_GUARDDIVISION_H
#define OCLC_BACKEND_PASSES_GUARDDIVISION_H

namespace llvm {
class Module;
} // namespace llvm

namespace oclc {

/// Makes `x / 0` and `INT_MIN / -1`, and their remainders, give some value.
void guardDivision(llvm::Module &M);

} // namespace oclc

#endif
