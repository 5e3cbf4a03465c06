#ifndef OCLC_BACKEND_CPU_REPORT_H
#define OCLC_BACKEND_CPU_REPORT_H

#include "Backend/CPU/Lower/KernelUnit.h"
#include "Backend/CPU/Vectorize/Vectorizer.h"

namespace oclc {

/// One kernel's part of --report.
std::string reportCosts(const KernelUnit &Kernel, std::vector<CostNote> Notes);

} // namespace oclc

#endif
