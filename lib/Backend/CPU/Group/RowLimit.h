#ifndef OCLC_BACKEND_CPU_GROUP_ROWLIMIT_H
#define OCLC_BACKEND_CPU_GROUP_ROWLIMIT_H

namespace llvm {
class Function;
class GlobalVariable;
} // namespace llvm

namespace oclc {

class Shortcuts;

/// Makes \p Region store, in the i64 group variable that this returns, a
/// position from which on the work-items of a row do nothing. Returns null if
/// it finds no such position. \p Region must be in the form that FlowTree
/// needs.
llvm::GlobalVariable *addRowLimit(llvm::Function &Region, Shortcuts &Allowed);

} // namespace oclc

#endif
