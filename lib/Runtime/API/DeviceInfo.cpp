// clGetDeviceInfo, in the specification's groups of queries.

#include "Program/Features.h"
#include "Program/LaunchABI.h"
#include "Runtime/API/Extensions.h"
#include "Runtime/API/Identity.h"
#include "Runtime/Core/Compiler.h"
#include "Runtime/Core/Platform.h"
#include "System/ThreadPool.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace oclc;
using namespace oclc::runtime;

namespace {

/// A query whose answer is a number that never changes.
struct FixedAnswer {
  cl_device_info Name;
  unsigned Size;
  uint64_t Value;
};

template <class T> constexpr FixedAnswer fixed(cl_device_info Name, T Value) {
  return {Name, sizeof(T), Value};
}

constexpr cl_device_fp_config FullPrecision =
    CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST |
    CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | CL_FP_FMA;

constexpr cl_device_atomic_capabilities AllAtomics =
    CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_ORDER_ACQ_REL |
    CL_DEVICE_ATOMIC_ORDER_SEQ_CST | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP |
    CL_DEVICE_ATOMIC_SCOPE_DEVICE | CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES;

/// Every kind of argument is limited only by the size of the argument block.
constexpr cl_uint MaxHandleArguments = 256;
static_assert(MaxHandleArguments * sizeof(cl_mem) <= device::MaxParameterSize);

constexpr FixedAnswer FixedAnswers[] = {
    // The last of Khronos's ids, which are handed out from the first on.
    fixed<cl_uint>(CL_DEVICE_VENDOR_ID, 0x1FFFF),
    fixed<cl_version>(CL_DEVICE_NUMERIC_VERSION, NumericVersion),
    fixed<cl_version>(CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR, NumericVersion),
    fixed<cl_version>(CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT,
                      CL_MAKE_VERSION(1, 0, 0)),
    fixed<cl_bool>(CL_DEVICE_AVAILABLE, CL_TRUE),
    fixed<cl_bool>(CL_DEVICE_ENDIAN_LITTLE, CL_TRUE),
    fixed<cl_uint>(CL_DEVICE_ADDRESS_BITS, 64),

    // Work-items.
    fixed<cl_uint>(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, 3),
    fixed<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE, device::MaxWorkGroupSize),
    fixed<cl_uint>(CL_DEVICE_MAX_NUM_SUB_GROUPS, device::MaxWorkGroupSize),
    fixed<cl_bool>(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, CL_TRUE),
    fixed<cl_bool>(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, CL_TRUE),
    fixed<cl_bool>(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, CL_TRUE),

    // Work-items fill the SIMD lanes, so a kernel gains nothing from vectors.
    fixed<cl_uint>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, 1),
    fixed<cl_uint>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, 1),
    fixed<cl_uint>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, 1),
    fixed<cl_uint>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, 1),
    fixed<cl_uint>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, 1),
    fixed<cl_uint>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, 1),
    fixed<cl_uint>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, 1),

    // Arithmetic.
    fixed<cl_device_fp_config>(CL_DEVICE_HALF_FP_CONFIG, FullPrecision),
    fixed<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG,
                               FullPrecision |
                                   CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
    fixed<cl_device_fp_config>(CL_DEVICE_DOUBLE_FP_CONFIG, FullPrecision),

    // Memory.
    fixed<cl_uint>(CL_DEVICE_MEM_BASE_ADDR_ALIGN, 8 * LaunchAlignment),
    fixed<cl_uint>(CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, LaunchAlignment),
    fixed<cl_device_mem_cache_type>(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE,
                                    CL_READ_WRITE_CACHE),
    fixed<cl_uint>(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, CacheLineSize),
    fixed<cl_ulong>(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE,
                    device::MaxConstantBufferSize),
    fixed<cl_uint>(CL_DEVICE_MAX_CONSTANT_ARGS, MaxHandleArguments),
    fixed<size_t>(CL_DEVICE_MAX_PARAMETER_SIZE, device::MaxParameterSize),
    fixed<size_t>(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE,
                  device::MaxGlobalVariableSize),
    fixed<size_t>(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE,
                  device::MaxGlobalVariableSize),
    fixed<cl_device_local_mem_type>(CL_DEVICE_LOCAL_MEM_TYPE, CL_GLOBAL),
    fixed<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE, device::MaxLocalMemorySize),
    fixed<cl_bool>(CL_DEVICE_ERROR_CORRECTION_SUPPORT, CL_FALSE),
    fixed<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY, CL_TRUE),
    fixed<cl_bool>(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, CL_TRUE),
    fixed<cl_device_svm_capabilities>(
        CL_DEVICE_SVM_CAPABILITIES,
        CL_DEVICE_SVM_COARSE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_BUFFER |
            CL_DEVICE_SVM_FINE_GRAIN_SYSTEM | CL_DEVICE_SVM_ATOMICS),
    fixed<cl_bitfield>(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, AllAtomics),
    fixed<cl_bitfield>(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES,
                       AllAtomics | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM),
    fixed<cl_uint>(CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, 0),
    fixed<cl_uint>(CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, 0),
    fixed<cl_uint>(CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, 0),

    // Images.
    fixed<cl_bool>(CL_DEVICE_IMAGE_SUPPORT, CL_TRUE),
    fixed<cl_uint>(CL_DEVICE_MAX_READ_IMAGE_ARGS, MaxHandleArguments),
    fixed<cl_uint>(CL_DEVICE_MAX_WRITE_IMAGE_ARGS, MaxHandleArguments),
    fixed<cl_uint>(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, MaxHandleArguments),
    fixed<cl_uint>(CL_DEVICE_MAX_SAMPLERS, MaxHandleArguments),
    fixed<size_t>(CL_DEVICE_IMAGE2D_MAX_WIDTH, device::MaxImage2DSize),
    fixed<size_t>(CL_DEVICE_IMAGE2D_MAX_HEIGHT, device::MaxImage2DSize),
    fixed<size_t>(CL_DEVICE_IMAGE3D_MAX_WIDTH, device::MaxImage3DSize),
    fixed<size_t>(CL_DEVICE_IMAGE3D_MAX_HEIGHT, device::MaxImage3DSize),
    fixed<size_t>(CL_DEVICE_IMAGE3D_MAX_DEPTH, device::MaxImage3DSize),
    fixed<size_t>(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, device::MaxImageBufferSize),
    fixed<size_t>(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, device::MaxImageArraySize),
    fixed<cl_uint>(CL_DEVICE_IMAGE_PITCH_ALIGNMENT, 1),
    fixed<cl_uint>(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, 1),

    // Execution. printf has no buffer that could fill up.
    fixed<cl_device_exec_capabilities>(CL_DEVICE_EXECUTION_CAPABILITIES,
                                       CL_EXEC_KERNEL | CL_EXEC_NATIVE_KERNEL),
    fixed<cl_command_queue_properties>(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES,
                                       HostQueueFlags),
    fixed<size_t>(CL_DEVICE_PROFILING_TIMER_RESOLUTION, 1),
    fixed<size_t>(CL_DEVICE_PRINTF_BUFFER_SIZE, 1 << 20),
    fixed<cl_bool>(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, CL_TRUE),

    // Pipes and device-side enqueue. Only memory limits their numbers.
    fixed<cl_bool>(CL_DEVICE_PIPE_SUPPORT, CL_TRUE),
    fixed<cl_uint>(CL_DEVICE_MAX_PIPE_ARGS, 16),
    fixed<cl_uint>(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, 1 << 16),
    fixed<cl_uint>(CL_DEVICE_PIPE_MAX_PACKET_SIZE, device::MaxPipePacketSize),
    fixed<cl_bitfield>(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES,
                       CL_DEVICE_QUEUE_SUPPORTED |
                           CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT),
    fixed<cl_bitfield>(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, HostQueueFlags),
    fixed<cl_uint>(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE,
                   PreferredQueueSize),
    fixed<cl_uint>(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, MaxQueueSize),
    fixed<cl_uint>(CL_DEVICE_MAX_ON_DEVICE_QUEUES, 256),
    fixed<cl_uint>(CL_DEVICE_MAX_ON_DEVICE_EVENTS, 1 << 16),
};

} // namespace

/// The elements of \p Size bytes in a SIMD register, up to the widest vector.
static cl_uint nativeWidth(size_t Size) {
  auto Has = [](const char *Name) { return hostFeatures() & feature(Name); };
  size_t Register = Has("avx512f") ? 64 : Has("avx2") ? 32 : 16;
  return std::min<size_t>(Register / Size, 16);
}

std::string runtime::deviceName() {
  std::string Model = host::processorFact("model name");
  return Model.empty() ? device::HostArchitecture : Model;
}

static std::string intermediateLanguageNames() {
  std::vector<std::string> Names;
  for (auto [Name, Major, Minor, Patch] : device::IntermediateLanguages)
    Names.push_back(Name + ("_" + utostr(Major)) + "." + utostr(Minor));
  return join(Names, " ");
}

static Status describePartition(Device &Self, Reply R) {
  switch (R.Name) {
  case CL_DEVICE_REFERENCE_COUNT:
    return R.value<cl_uint>(Self.Parent ? Self.references() : 1);
  case CL_DEVICE_PARENT_DEVICE:
    return R.value<cl_device_id>(Self.Parent ? Self.Parent->handle() : nullptr);
  case CL_DEVICE_PARTITION_TYPE:
    return R.list<cl_device_partition_property>(Self.Partition);
  case CL_DEVICE_PARTITION_MAX_SUB_DEVICES:
    return R.value<cl_uint>(Self.Own.size());
  case CL_DEVICE_PARTITION_AFFINITY_DOMAIN:
    return R.value<cl_device_affinity_domain>(
        Machine::get().domainsThatSplit(Self.Own));
  case CL_DEVICE_PARTITION_PROPERTIES: {
    std::vector<cl_device_partition_property> Ways{
        CL_DEVICE_PARTITION_EQUALLY, CL_DEVICE_PARTITION_BY_COUNTS};
    if (Machine::get().domainsThatSplit(Self.Own))
      Ways.push_back(CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN);
    return R.list<cl_device_partition_property>(Ways);
  }
  default:
    return describeExtensions(Self, R);
  }
}

static Status describeMachine(Device &Self, Reply R) {
  Machine &Shared = Machine::get();
  switch (R.Name) {
  case CL_DEVICE_TYPE:
    return R.value<cl_device_type>(Shared.Type);
  case CL_DEVICE_NAME:
    return R.text(deviceName());
  case CL_DEVICE_MAX_COMPUTE_UNITS:
    return R.value<cl_uint>(Self.pool().size());
  case CL_DEVICE_MAX_CLOCK_FREQUENCY:
    return R.value<cl_uint>(
        strtoul(host::processorFact("cpu MHz").c_str(), nullptr, 10));
  case CL_DEVICE_GLOBAL_MEM_SIZE:
    return R.value<cl_ulong>(Shared.MemorySize);
  case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
    return R.value<cl_ulong>(Shared.MaxAllocation);
  case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE:
    return R.value<cl_ulong>(Shared.cacheSize(Self.Own));
  case CL_DEVICE_COMPILER_AVAILABLE:
  case CL_DEVICE_LINKER_AVAILABLE:
    return R.value<cl_bool>(Shared.compiler().isAvailable());
  case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
    return R.value<size_t>(nativeWidth(sizeof(cl_float)));
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR:
    return R.value<cl_uint>(nativeWidth(1));
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF:
    return R.value<cl_uint>(nativeWidth(2));
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_INT:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT:
    return R.value<cl_uint>(nativeWidth(4));
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE:
    return R.value<cl_uint>(nativeWidth(8));
  default:
    return describePartition(Self, R);
  }
}

static Status describeDevice(Device &Self, Reply R) {
  for (const FixedAnswer &Answer : FixedAnswers)
    if (Answer.Name == R.Name)
      return R.bytes(
          {reinterpret_cast<const char *>(&Answer.Value), Answer.Size});

  switch (R.Name) {
  case CL_DEVICE_PLATFORM:
    return R.value<cl_platform_id>(Platform::get().handle());
  case CL_DEVICE_VENDOR:
    return R.text(VendorName);
  case CL_DEVICE_PROFILE:
    return R.text(ProfileName);
  case CL_DEVICE_VERSION:
    return R.text(VersionText);
  case CL_DRIVER_VERSION:
    return R.text(OCLC_VERSION);
  case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED:
    return R.text("v0000-01-01-00");
  case CL_DEVICE_OPENCL_C_VERSION:
    return R.text("OpenCL C 3.1 oclc");
  case CL_DEVICE_OPENCL_C_ALL_VERSIONS:
    return R.list<cl_name_version>(withVersions(device::Languages));
  case CL_DEVICE_OPENCL_C_FEATURES:
    return R.list<cl_name_version>(withVersions(device::Features));
  case CL_DEVICE_EXTENSIONS:
    return R.text(extensionNames());
  case CL_DEVICE_EXTENSIONS_WITH_VERSION:
    return R.list<cl_name_version>(extensionList());
  case CL_DEVICE_IL_VERSION:
    return R.text(intermediateLanguageNames());
  case CL_DEVICE_ILS_WITH_VERSION:
    return R.list<cl_name_version>(withVersions(device::IntermediateLanguages));
  case CL_DEVICE_BUILT_IN_KERNELS:
    return R.text("");
  case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION:
    return R.list<cl_name_version>({});
  case CL_DEVICE_MAX_WORK_ITEM_SIZES:
    return R.list<size_t>(std::vector<size_t>(3, device::MaxWorkGroupSize));
  default:
    return describeMachine(Self, R);
  }
}

cl_int clGetDeviceInfo(cl_device_id Handle, cl_device_info Name,
                       size_t Capacity, void *Out, size_t *SizeOut) {
  return answer<Device>(Handle, {Name, Capacity, Out, SizeOut}, describeDevice);
}
