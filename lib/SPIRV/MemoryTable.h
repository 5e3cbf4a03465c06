// The instructions and operands of the atomic and image functions.

#ifndef OCLC_SPIRV_MEMORYTABLE_H
#define OCLC_SPIRV_MEMORYTABLE_H

#include "SPIRV/Words.h"

namespace oclc::spirv {

/// OpenCL C's memory_order.
enum Order : uint32_t {
  Relaxed = 0,
  Acquire = 2,
  Release,
  AcquireRelease,
  Sequential
};
/// OpenCL C's memory_scope.
enum Scope : uint32_t { WorkItem, WorkGroup, Device, AllDevices, SubGroup };
/// OpenCL C's cl_mem_fence_flags.
enum Fence : uint32_t { LocalFence = 1, GlobalFence = 2, ImageFence = 4 };

/// SPIR-V's number for each Scope.
inline constexpr uint32_t Scopes[] = {spv::ScopeInvocation, spv::ScopeWorkgroup,
                                      spv::ScopeDevice, spv::ScopeCrossDevice,
                                      spv::ScopeSubgroup};

inline constexpr struct AtomicUpdate {
  llvm::StringLiteral Name;
  spv::Op Signed;
  /// Also stands for the operation on floating-point values.
  spv::Op Unsigned = Signed;
} AtomicUpdates[] = {
    {"add", spv::OpAtomicIAdd},
    {"sub", spv::OpAtomicISub},
    {"and", spv::OpAtomicAnd},
    {"or", spv::OpAtomicOr},
    {"xor", spv::OpAtomicXor},
    {"min", spv::OpAtomicSMin, spv::OpAtomicUMin},
    {"max", spv::OpAtomicSMax, spv::OpAtomicUMax},
    {"inc", spv::OpAtomicIIncrement},
    {"dec", spv::OpAtomicIDecrement},
    {"xchg", spv::OpAtomicExchange},
};

// Both follow "get_image_".
inline constexpr struct ImageProperty {
  llvm::StringLiteral Name;
  spv::Op Op;
  /// SPIR-V counts from 0, and OpenCL C from CLK_R and CLK_SNORM_INT8.
  uint32_t First = 0;
} ImageProperties[] = {
    {"channel_order", spv::OpImageQueryOrder, 0x10B0},
    {"channel_data_type", spv::OpImageQueryFormat, 0x10D0},
    {"num_samples", spv::OpImageQuerySamples},
    {"num_mip_levels", spv::OpImageQueryLevels},
};
inline constexpr llvm::StringLiteral ImageAxes[] = {"width", "height", "depth"};

} // namespace oclc::spirv

#endif
