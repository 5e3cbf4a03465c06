// The instructions of cl_intel_subgroups, and the scopes of
// cl_khr_kernel_clock.

#ifndef OCLC_SPIRV_EXTENSIONTABLE_H
#define OCLC_SPIRV_EXTENSIONTABLE_H

#include "SPIRV/Words.h"

namespace oclc::spirv {

/// The names follow "intel_sub_group_". The operands are the call's arguments.
inline constexpr struct IntelShuffle {
  llvm::StringLiteral Name;
  spv::Op Instruction;
} IntelShuffles[] = {
    {"shuffle", spv::OpSubgroupShuffleINTEL},
    {"shuffle_down", spv::OpSubgroupShuffleDownINTEL},
    {"shuffle_up", spv::OpSubgroupShuffleUpINTEL},
    {"shuffle_xor", spv::OpSubgroupShuffleXorINTEL},
};

/// The names follow "clock_read_" or "clock_read_hilo_".
inline constexpr struct ClockScope {
  llvm::StringLiteral Name;
  spv::Scope Scope;
} ClockScopes[] = {
    {"device", spv::ScopeDevice},
    {"work_group", spv::ScopeWorkgroup},
    {"sub_group", spv::ScopeSubgroup},
};

} // namespace oclc::spirv

#endif
