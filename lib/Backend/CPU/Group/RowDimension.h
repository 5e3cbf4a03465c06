#ifndef OCLC_BACKEND_CPU_GROUP_ROWDIMENSION_H
#define OCLC_BACKEND_CPU_GROUP_ROWDIMENSION_H

namespace llvm {
class Function;
} // namespace llvm

namespace oclc {

struct KernelCode;

/// Exchanges dimensions 0 and 1 of a kernel that ignores groups, if that spares
/// gathers and scatters. Tells the runtime of this through \p Code.
void chooseRowDimension(llvm::Function &F, unsigned Width, KernelCode &Code);

} // namespace oclc

#endif
