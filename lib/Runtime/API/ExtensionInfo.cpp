// The device's answers to the queries of extensions, and of those that OpenCL
// 3.1 took in.

#include "Runtime/API/Extensions.h"
#include "Runtime/API/Identity.h"
#include "Runtime/Recording/CommandBuffer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MD5.h"

#include <spirv/unified1/spirv.hpp>

using namespace llvm;

namespace oclc::runtime {

static constexpr const char *SPIRVExtensions[] = {
    "SPV_EXT_shader_atomic_float16_add",
    "SPV_EXT_shader_atomic_float_add",
    "SPV_EXT_shader_atomic_float_min_max",
    "SPV_INTEL_subgroups",
    "SPV_KHR_bit_instructions",
    "SPV_KHR_expect_assume",
    "SPV_KHR_integer_dot_product",
    "SPV_KHR_linkonce_odr",
    "SPV_KHR_no_integer_wrap_decoration",
    "SPV_KHR_non_semantic_info",
    "SPV_KHR_shader_clock",
    "SPV_KHR_subgroup_rotate",
};

static constexpr cl_uint SPIRVCapabilities[] = {
    spv::CapabilityAddresses,
    spv::CapabilityAtomicFloat16AddEXT,
    spv::CapabilityAtomicFloat16MinMaxEXT,
    spv::CapabilityAtomicFloat32AddEXT,
    spv::CapabilityAtomicFloat32MinMaxEXT,
    spv::CapabilityAtomicFloat64AddEXT,
    spv::CapabilityAtomicFloat64MinMaxEXT,
    spv::CapabilityBitInstructions,
    spv::CapabilityDeviceEnqueue,
    spv::CapabilityDotProduct,
    spv::CapabilityDotProductInput4x8Bit,
    spv::CapabilityDotProductInput4x8BitPacked,
    spv::CapabilityExpectAssumeKHR,
    spv::CapabilityFloat16,
    spv::CapabilityFloat16Buffer,
    spv::CapabilityFloat64,
    spv::CapabilityGenericPointer,
    spv::CapabilityGroupNonUniform,
    spv::CapabilityGroupNonUniformArithmetic,
    spv::CapabilityGroupNonUniformBallot,
    spv::CapabilityGroupNonUniformClustered,
    spv::CapabilityGroupNonUniformRotateKHR,
    spv::CapabilityGroupNonUniformShuffle,
    spv::CapabilityGroupNonUniformShuffleRelative,
    spv::CapabilityGroupNonUniformVote,
    spv::CapabilityGroups,
    spv::CapabilityImage1D,
    spv::CapabilityImageBasic,
    spv::CapabilityImageBuffer,
    spv::CapabilityImageReadWrite,
    spv::CapabilityInt16,
    spv::CapabilityInt64,
    spv::CapabilityInt64Atomics,
    spv::CapabilityInt8,
    spv::CapabilityKernel,
    spv::CapabilityLinkage,
    spv::CapabilityLiteralSampler,
    spv::CapabilityPipes,
    spv::CapabilitySampled1D,
    spv::CapabilitySampledBuffer,
    spv::CapabilityShaderClockKHR,
    spv::CapabilitySubgroupBufferBlockIOINTEL,
    spv::CapabilitySubgroupDispatch,
    spv::CapabilitySubgroupImageBlockIOINTEL,
    spv::CapabilitySubgroupShuffleINTEL,
    spv::CapabilityUniformDecoration,
    spv::CapabilityVector16,
};

/// A UUID of version 3, which is the hash of a name.
static Status answerUUID(const std::string &Name, Reply R) {
  MD5::MD5Result Bytes = MD5::hash(arrayRefFromStringRef(VendorName + Name));
  Bytes[6] = (Bytes[6] & 0x0f) | 0x30;
  Bytes[8] = (Bytes[8] & 0x3f) | 0x80;
  return R.list<uint8_t>(Bytes);
}

/// The root device's is the same whatever share of the machine it has.
static std::string identityOf(const Device &Self) {
  std::string Name = " device " + deviceName();
  if (Self.Parent)
    for (unsigned Unit : Self.Own)
      Name += " " + utostr(Unit);
  return Name;
}

Status describeExtensions(Device &Self, Reply R) {
  switch (R.Name) {
  case CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR:
    return R.value<cl_bitfield>(
        CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR |
        CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR);
  case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR:
  case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR:
    return R.value<cl_device_integer_dot_product_acceleration_properties_khr>(
        {});

  case CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT:
  case CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT:
  case CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT:
    return R.value<cl_bitfield>(CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT |
                                CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT |
                                CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT |
                                CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT |
                                CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT |
                                CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT);
  case CL_DEVICE_SUB_GROUP_SIZES_INTEL:
    return R.list<size_t>(to_vector_of<size_t>(device::SubGroupSizes));
  case CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR:
    return R.value<cl_bitfield>(CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR |
                                CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR |
                                CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR);

  case CL_DEVICE_UUID_KHR:
    return answerUUID(identityOf(Self), R);
  case CL_DRIVER_UUID_KHR:
    return answerUUID(" driver " OCLC_VERSION, R);
  // Only Windows has these.
  case CL_DEVICE_LUID_VALID_KHR:
  case CL_DEVICE_NODE_MASK_KHR:
    return R.value<cl_uint>(0);
  case CL_DEVICE_LUID_KHR:
    return R.value<std::array<cl_uchar, CL_LUID_SIZE_KHR>>({});

  case CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS:
    return R.value<const char *>("OpenCL.std");
  case CL_DEVICE_SPIRV_EXTENSIONS:
    return R.list<const char *>(SPIRVExtensions);
  case CL_DEVICE_SPIRV_CAPABILITIES:
    return R.list<cl_uint>(SPIRVCapabilities);

  case CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR:
    return R.value<cl_bitfield>(
        CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR |
        CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR |
        CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR);
  case CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR:
    return R.value<cl_command_queue_properties>(HostQueueFlags);
  case CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR:
    return R.value<cl_command_queue_properties>(0);
  case CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR:
    return R.value<cl_mutable_dispatch_fields_khr>(AllMutableFields);

  case CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL:
  case CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL:
  case CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL:
  case CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL:
  case CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL:
    return R.value<cl_bitfield>(
        CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL |
        CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL |
        CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL |
        CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL);
  default:
    return R.unknown();
  }
}

} // namespace oclc::runtime
