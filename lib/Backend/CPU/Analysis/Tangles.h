// Control flow whose lane form would grow with the square of its size. The
// answer only chooses a form, so it may be rough.

#ifndef OCLC_BACKEND_CPU_ANALYSIS_TANGLES_H
#define OCLC_BACKEND_CPU_ANALYSIS_TANGLES_H

namespace llvm {
class Function;
} // namespace llvm

namespace oclc {

bool isTangled(llvm::Function &F);

} // namespace oclc

#endif
