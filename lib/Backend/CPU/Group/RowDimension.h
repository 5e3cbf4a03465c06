#ifndef OCLC_BACKEND_CPU_GROUP_ROWDIMENSION_H
#define OCLC_BACKEND_CPU_GROUP_ROWDIMENSION_H

#include "Backend/CPU/Base/Shortcuts.h"
#include "Backend/CPU/Lower/Lower.h"
#include "Program/KernelInfo.h"

namespace oclc {

/// Exchanges dimensions 0 and 1 where that spares gathers and scatters, or
/// gives longer rows. Tells the runtime of this through \p Code.
void chooseRowDimension(llvm::Function &F, const GroupUse &Use, unsigned Width,
                        KernelInfo &Kernel, KernelCode &Code,
                        Shortcuts &Allowed);

} // namespace oclc

#endif
