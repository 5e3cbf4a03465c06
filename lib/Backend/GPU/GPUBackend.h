// Native code for GPUs: PTX for NVIDIA's OpenCL, and code objects for ROCm.

#ifndef OCLC_BACKEND_GPU_GPUBACKEND_H
#define OCLC_BACKEND_GPU_GPUBACKEND_H

#include "Backend/BackendOptions.h"
#include "llvm/Support/Error.h"

#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace oclc {

enum class Vendor { NVIDIA, AMD };

struct GPUOptions {
  Vendor Maker;
  /// Such as "sm_90" or "gfx1100".
  std::string Processor;
};

struct GPUCode {
  /// PTX, a code object, assembly or LLVM IR, as BackendOptions::Output asks.
  std::string Bytes;
  /// What each kernel will cost, if BackendOptions::Report asks.
  std::string Report;
};

/// Compiles a whole program, and leaves \p M in an unspecified state.
llvm::Expected<GPUCode> compileForGPU(llvm::Module &M,
                                      const BackendOptions &Common,
                                      const GPUOptions &Options);

} // namespace oclc

#endif
