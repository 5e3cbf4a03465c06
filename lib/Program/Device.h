// The CPU device: the one table of extensions, features and limits, which the
// runtime reports and the compiler builds for.

#ifndef OCLC_PROGRAM_DEVICE_H
#define OCLC_PROGRAM_DEVICE_H

#include <cstdint>
#include <string>
#include <vector>

namespace oclc::device {

struct NamedVersion {
  const char *Name;
  unsigned Major = 1;
  unsigned Minor = 0;
  unsigned Patch = 0;
};

/// The value of __OPENCL_VERSION__ for the CPU.
inline constexpr unsigned OpenCLVersion = 310;

/// Extensions of the kernel language. Each is a predefined macro.
inline constexpr NamedVersion LanguageExtensions[] = {
    {"cl_ext_float_atomics"},
    {"cl_intel_required_subgroup_size"},
    {"cl_intel_subgroup_local_block_io"},
    {"cl_intel_subgroups"},
    {"cl_intel_subgroups_char", 1, 1},
    {"cl_intel_subgroups_long"},
    {"cl_intel_subgroups_short", 1, 1},
    {"cl_khr_3d_image_writes"},
    {"cl_khr_byte_addressable_store"},
    {"cl_khr_depth_images"},
    {"cl_khr_extended_async_copies"},
    {"cl_khr_extended_bit_ops"},
    {"cl_khr_fp16"},
    {"cl_khr_fp64"},
    {"cl_khr_global_int32_base_atomics"},
    {"cl_khr_global_int32_extended_atomics"},
    {"cl_khr_int64_base_atomics"},
    {"cl_khr_int64_extended_atomics"},
    {"cl_khr_integer_dot_product", 2},
    {"cl_khr_kernel_clock"},
    {"cl_khr_local_int32_base_atomics"},
    {"cl_khr_local_int32_extended_atomics"},
    {"cl_khr_subgroup_ballot"},
    {"cl_khr_subgroup_clustered_reduce"},
    {"cl_khr_subgroup_extended_types"},
    {"cl_khr_subgroup_non_uniform_arithmetic"},
    {"cl_khr_subgroup_non_uniform_vote"},
    {"cl_khr_subgroup_rotate"},
    {"cl_khr_subgroup_shuffle"},
    {"cl_khr_subgroup_shuffle_relative"},
    {"cl_khr_subgroups"},
};

/// Extensions of the API alone.
inline constexpr NamedVersion APIExtensions[] = {
    {"cl_ext_buffer_device_address", 1, 0, 2},
    {"cl_ext_cxx_for_opencl"},
    {"cl_ext_immutable_memory_objects"},
    {"cl_intel_spirv_subgroups"},
    {"cl_intel_unified_shared_memory", 1, 1},
    {"cl_khr_command_buffer", 0, 9, 8},
    {"cl_khr_command_buffer_mutable_dispatch", 0, 9, 5},
    {"cl_khr_create_command_queue"},
    {"cl_khr_device_uuid"},
    {"cl_khr_expect_assume"},
    {"cl_khr_extended_versioning"},
    {"cl_khr_icd"},
    {"cl_khr_il_program"},
    {"cl_khr_image2d_from_buffer"},
    {"cl_khr_spirv_linkonce_odr"},
    {"cl_khr_spirv_no_integer_wrap_decoration"},
    {"cl_khr_spirv_queries"},
    {"cl_khr_suggested_local_work_size"},
};

/// The optional features of OpenCL C 3.0. Each is a predefined macro.
inline constexpr NamedVersion Features[] = {
    {"__opencl_c_3d_image_writes", 3},
    {"__opencl_c_atomic_order_acq_rel", 3},
    {"__opencl_c_atomic_order_seq_cst", 3},
    {"__opencl_c_atomic_scope_all_devices", 3},
    {"__opencl_c_atomic_scope_device", 3},
    {"__opencl_c_device_enqueue", 3},
    {"__opencl_c_ext_fp16_global_atomic_add", 3},
    {"__opencl_c_ext_fp16_global_atomic_load_store", 3},
    {"__opencl_c_ext_fp16_global_atomic_min_max", 3},
    {"__opencl_c_ext_fp16_local_atomic_add", 3},
    {"__opencl_c_ext_fp16_local_atomic_load_store", 3},
    {"__opencl_c_ext_fp16_local_atomic_min_max", 3},
    {"__opencl_c_ext_fp32_global_atomic_add", 3},
    {"__opencl_c_ext_fp32_global_atomic_min_max", 3},
    {"__opencl_c_ext_fp32_local_atomic_add", 3},
    {"__opencl_c_ext_fp32_local_atomic_min_max", 3},
    {"__opencl_c_ext_fp64_global_atomic_add", 3},
    {"__opencl_c_ext_fp64_global_atomic_min_max", 3},
    {"__opencl_c_ext_fp64_local_atomic_add", 3},
    {"__opencl_c_ext_fp64_local_atomic_min_max", 3},
    {"__opencl_c_fp64", 3},
    {"__opencl_c_generic_address_space", 3},
    {"__opencl_c_images", 3},
    {"__opencl_c_int64", 3},
    {"__opencl_c_integer_dot_product_input_4x8bit", 3},
    {"__opencl_c_integer_dot_product_input_4x8bit_packed", 3},
    {"__opencl_c_kernel_clock_scope_device", 3},
    {"__opencl_c_kernel_clock_scope_sub_group", 3},
    {"__opencl_c_kernel_clock_scope_work_group", 3},
    {"__opencl_c_pipes", 3},
    {"__opencl_c_program_scope_global_variables", 3},
    {"__opencl_c_read_write_images", 3},
    {"__opencl_c_subgroups", 3},
    {"__opencl_c_work_group_collective_functions", 3},
};

inline constexpr NamedVersion Languages[] = {
    {"OpenCL C", 1, 0}, {"OpenCL C", 1, 1}, {"OpenCL C", 1, 2},
    {"OpenCL C", 2, 0}, {"OpenCL C", 3, 0}, {"OpenCL C", 3, 1},
};

inline constexpr NamedVersion IntermediateLanguages[] = {
    {"SPIR-V", 1, 0}, {"SPIR-V", 1, 1}, {"SPIR-V", 1, 2}, {"SPIR-V", 1, 3},
    {"SPIR-V", 1, 4}, {"SPIR-V", 1, 5}, {"SPIR-V", 1, 6},
};

/// So the index of a 4-byte element fits an int, and no buffer needs the form
/// of a kernel that is right for any size.
inline constexpr uint64_t MaxAllocationSize = (8ULL << 30) - (1ULL << 20);
inline constexpr uint64_t MaxWorkGroupSize = 4096;
/// Those that a kernel may require.
inline constexpr uint32_t SubGroupSizes[] = {4, 8, 16, 32, 64};
inline constexpr uint64_t MaxLocalMemorySize = 256ULL << 10;
/// For all work-items of a group together.
inline constexpr uint64_t MaxPrivateMemorySize = 256ULL << 20;
inline constexpr uint64_t MaxConstantBufferSize = 4ULL << 20;
inline constexpr uint64_t MaxGlobalVariableSize = 64ULL << 20;
inline constexpr uint64_t MaxParameterSize = 4096;
inline constexpr uint64_t MaxPipePacketSize = 64 << 10;
inline constexpr uint64_t MaxImage2DSize = 32768;
inline constexpr uint64_t MaxImage3DSize = 2048;
inline constexpr uint64_t MaxImageArraySize = 2048;
inline constexpr uint64_t MaxImageBufferSize = 1ULL << 27;

/// This machine's architecture, as --target spells it.
#ifdef __aarch64__
inline constexpr char HostArchitecture[] = "aarch64";
#else
inline constexpr char HostArchitecture[] = "x86_64";
#endif

} // namespace oclc::device

#endif
