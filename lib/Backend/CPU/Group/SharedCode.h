#ifndef OCLC_BACKEND_CPU_GROUP_SHAREDCODE_H
#define OCLC_BACKEND_CPU_GROUP_SHAREDCODE_H

namespace llvm {
class Function;
} // namespace llvm

namespace oclc {

/// Adds a barrier before long code that would be copied into several regions,
/// if the whole group gets there. \p F must be in the form that FlowTree needs.
void separateSharedCode(llvm::Function &F);

} // namespace oclc

#endif
