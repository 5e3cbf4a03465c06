// The workloads: a kernel in bench/kernels, and a function that describes its
// data, its launches and the right results.
#pragma once

#include "Workloads/Job.h"

namespace bench {

struct Workload {
  /// "kind/name".
  std::string Name;
  /// The name of the kernel, and of its file without the extension.
  std::string Kernel;
  void (*Describe)(Job &);
  std::string BuildOptions;
  std::string Extension = ".cl";
};

using Workloads = std::vector<Workload>;

Workloads streamWorkloads();
Workloads matrixWorkloads();
Workloads groupWorkloads();
Workloads sortWorkloads();
Workloads irregularWorkloads();
Workloads arithmeticWorkloads();
Workloads domainWorkloads();
Workloads modelWorkloads();
Workloads algorithmWorkloads();

Workloads allWorkloads();

/// \p Name must exist.
Workload findWorkload(const std::string &Name);

} // namespace bench
