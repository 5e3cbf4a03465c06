#ifndef OCLC_BACKEND_CPU_REPORT_H
#define OCLC_BACKEND_CPU_REPORT_H

#include "Backend/CPU/Vectorize/Vectorizer.h"
#include "Program/KernelInfo.h"

namespace oclc {

/// One kernel's part of --report.
std::string reportCosts(const KernelInfo &Kernel, size_t RegionCount,
                        std::vector<CostNote> Notes);

} // namespace oclc

#endif
