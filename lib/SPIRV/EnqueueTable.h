// The instructions of pipes and of device-side enqueue.

#ifndef OCLC_SPIRV_ENQUEUETABLE_H
#define OCLC_SPIRV_ENQUEUETABLE_H

#include "SPIRV/Words.h"

namespace oclc::spirv {

/// The names follow "__", "__work_group_" or "__sub_group_".
inline constexpr struct PipeFunction {
  llvm::StringLiteral Name;
  spv::Op Alone;
  spv::Op InGroup = spv::OpNop;
} PipeFunctions[] = {
    {"read_pipe_2", spv::OpReadPipe},
    {"write_pipe_2", spv::OpWritePipe},
    {"read_pipe_4", spv::OpReservedReadPipe},
    {"write_pipe_4", spv::OpReservedWritePipe},
    {"reserve_read_pipe", spv::OpReserveReadPipePackets,
     spv::OpGroupReserveReadPipePackets},
    {"reserve_write_pipe", spv::OpReserveWritePipePackets,
     spv::OpGroupReserveWritePipePackets},
    {"commit_read_pipe", spv::OpCommitReadPipe, spv::OpGroupCommitReadPipe},
    {"commit_write_pipe", spv::OpCommitWritePipe, spv::OpGroupCommitWritePipe},
    {"get_pipe_num_packets_ro", spv::OpGetNumPipePackets},
    {"get_pipe_num_packets_wo", spv::OpGetNumPipePackets},
    {"get_pipe_max_packets_ro", spv::OpGetMaxPipePackets},
    {"get_pipe_max_packets_wo", spv::OpGetMaxPipePackets},
    {"is_valid_reserve_id", spv::OpIsValidReserveId},
};

/// The operands are the call's arguments.
inline constexpr struct EnqueueFunction {
  llvm::StringLiteral Name;
  spv::Op Instruction;
} EventFunctions[] = {
    {"get_default_queue", spv::OpGetDefaultQueue},
    {"retain_event", spv::OpRetainEvent},
    {"release_event", spv::OpReleaseEvent},
    {"create_user_event", spv::OpCreateUserEvent},
    {"is_valid_event", spv::OpIsValidEvent},
    {"set_user_event_status", spv::OpSetUserEventStatus},
    {"capture_event_profiling_info", spv::OpCaptureEventProfilingInfo},
};

/// These take a block, and two of them a range before it.
inline constexpr EnqueueFunction BlockQueries[] = {
    {"__get_kernel_work_group_size_impl", spv::OpGetKernelWorkGroupSize},
    {"__get_kernel_preferred_work_group_size_multiple_impl",
     spv::OpGetKernelPreferredWorkGroupSizeMultiple},
    {"__get_kernel_sub_group_count_for_ndrange_impl",
     spv::OpGetKernelNDrangeSubGroupCount},
    {"__get_kernel_max_sub_group_size_for_ndrange_impl",
     spv::OpGetKernelNDrangeMaxSubGroupSize},
};

} // namespace oclc::spirv

#endif
