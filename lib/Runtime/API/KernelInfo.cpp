// Entry points that describe a kernel, its arguments and its groups.

#include "Launch/GroupSize.h"
#include "Runtime/API/Boundary.h"
#include "Runtime/Core/Kernel.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace oclc;
using namespace oclc::runtime;

static cl_kernel_arg_address_qualifier addressQualifier(AddressSpace Space) {
  switch (Space) {
  case GlobalSpace:
    return CL_KERNEL_ARG_ADDRESS_GLOBAL;
  case ConstantSpace:
    return CL_KERNEL_ARG_ADDRESS_CONSTANT;
  case LocalSpace:
    return CL_KERNEL_ARG_ADDRESS_LOCAL;
  default:
    return CL_KERNEL_ARG_ADDRESS_PRIVATE;
  }
}

static cl_kernel_arg_access_qualifier accessQualifier(AccessQualifier Access) {
  switch (Access) {
  case AccessQualifier::ReadOnly:
    return CL_KERNEL_ARG_ACCESS_READ_ONLY;
  case AccessQualifier::WriteOnly:
    return CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
  case AccessQualifier::ReadWrite:
    return CL_KERNEL_ARG_ACCESS_READ_WRITE;
  default:
    return CL_KERNEL_ARG_ACCESS_NONE;
  }
}

static Status describeKernel(Kernel &Self, Reply R) {
  switch (R.Name) {
  case CL_KERNEL_FUNCTION_NAME:
    return R.text(Self.info().Name);
  case CL_KERNEL_NUM_ARGS:
    return R.value<cl_uint>(Self.info().Arguments.size());
  case CL_KERNEL_REFERENCE_COUNT:
    return R.value<cl_uint>(Self.references());
  case CL_KERNEL_CONTEXT:
    return R.value<cl_context>(Self.context().handle());
  case CL_KERNEL_PROGRAM:
    return R.value<cl_program>(Self.Parent->handle());
  case CL_KERNEL_ATTRIBUTES:
    return R.text(Self.info().Attributes);
  default:
    return R.unknown();
  }
}

cl_int clGetKernelInfo(cl_kernel Handle, cl_kernel_info Name, size_t Capacity,
                       void *Out, size_t *SizeOut) {
  return answer<Kernel>(Handle, {Name, Capacity, Out, SizeOut}, describeKernel);
}

static Status describeArgument(Kernel &Self, cl_uint Index, Reply R) {
  if (Status Error = Self.checkIndex(Index))
    return Error;
  if (!Self.Parent->describesArguments())
    return refuse(CL_KERNEL_ARG_INFO_NOT_AVAILABLE,
                  "'{}' was built without -cl-kernel-arg-info",
                  Self.info().Name);
  const KernelArgument &Argument = Self.info().Arguments[Index];
  switch (R.Name) {
  case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
    return R.value<cl_kernel_arg_address_qualifier>(
        addressQualifier(Argument.Space));
  case CL_KERNEL_ARG_ACCESS_QUALIFIER:
    return R.value<cl_kernel_arg_access_qualifier>(
        accessQualifier(Argument.Access));
  case CL_KERNEL_ARG_TYPE_NAME:
    return R.text(Argument.TypeName);
  case CL_KERNEL_ARG_TYPE_QUALIFIER:
    return R.value<cl_kernel_arg_type_qualifier>(
        (Argument.IsConst ? CL_KERNEL_ARG_TYPE_CONST : 0) |
        (Argument.IsRestrict ? CL_KERNEL_ARG_TYPE_RESTRICT : 0) |
        (Argument.IsVolatile ? CL_KERNEL_ARG_TYPE_VOLATILE : 0) |
        (Argument.Kind == ArgumentKind::Pipe ? CL_KERNEL_ARG_TYPE_PIPE : 0));
  case CL_KERNEL_ARG_NAME:
    return R.text(Argument.Name);
  default:
    return R.unknown();
  }
}

cl_int clGetKernelArgInfo(cl_kernel Handle, cl_uint Index,
                          cl_kernel_arg_info Name, size_t Capacity, void *Out,
                          size_t *SizeOut) {
  return callOn<Kernel>(Handle, [&](Kernel &Self) {
    return describeArgument(Self, Index, {Name, Capacity, Out, SizeOut});
  });
}

static Status checkOptionalDevice(const Kernel &Self, cl_device_id Target) {
  if (Target)
    return checkDevice(Self.context(), Target);
  size_t Count = Self.context().Devices.size();
  return require(Count == 1, Device::Invalid,
                 "the device is null, but the context has {}", Count);
}

static Status describeGroups(Kernel &Self, cl_device_id Target, Reply R) {
  if (Status Error = checkOptionalDevice(Self, Target))
    return Error;
  const KernelInfo &Info = Self.info();
  switch (R.Name) {
  case CL_KERNEL_WORK_GROUP_SIZE:
    return R.value<size_t>(Self.maxGroupSize());
  case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
    return R.list<size_t>(Info.RequiredGroupSize);
  case CL_KERNEL_LOCAL_MEM_SIZE:
    return R.value<cl_ulong>(Self.localMemorySize());
  case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
    return R.value<size_t>(Self.preferredMultiple());
    // What does not fit the registers goes to the stack, like all else.
  case CL_KERNEL_SPILL_MEM_SIZE_INTEL:
    return R.value<cl_ulong>(0);
  case CL_KERNEL_PRIVATE_MEM_SIZE:
    return R.value<cl_ulong>(Info.PrivateMemorySize);
  default:
    return R.unknown();
  }
}

cl_int clGetKernelWorkGroupInfo(cl_kernel Handle, cl_device_id Target,
                                cl_kernel_work_group_info Name, size_t Capacity,
                                void *Out, size_t *SizeOut) {
  return callOn<Kernel>(Handle, [&](Kernel &Self) {
    return describeGroups(Self, Target, {Name, Capacity, Out, SizeOut});
  });
}

/// The two queries whose input is a local size.
static Status describeSubGroupsOfSize(const KernelInfo &Info, size_t InputSize,
                                      const size_t *Input, Reply R) {
  size_t Dimensions = InputSize / sizeof(size_t);
  if (!Input || InputSize % sizeof(size_t) || Dimensions < 1 || Dimensions > 3)
    return refuse(CL_INVALID_VALUE,
                  "the {} bytes of input are not 1 to 3 local sizes",
                  Input ? InputSize : 0);
  size_t Items = 1;
  for (size_t Size : ArrayRef(Input, Dimensions))
    Items = SaturatingMultiply(Items, Size);
  return R.value<size_t>(R.Name == CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE
                             ? divideCeil(Items, Info.SubGroupSize)
                             : Info.SubGroupSize);
}

/// A local size with that many sub-groups, or zeros.
static Size3 sizeForSubGroups(const Kernel &Self, size_t Count) {
  const KernelInfo &Info = Self.info();
  const Size3 &Required = Info.RequiredGroupSize;
  uint64_t Size = Info.SubGroupSize;
  if (Required[0] != 0)
    return divideCeil(volume(Required), Size) == Count ? Required : Size3{};
  uint64_t Limit = Self.maxGroupSize();
  if (Count == 0 || Count > divideCeil(Limit, Size))
    return {};
  return {std::min(Count * Size, Limit), 1, 1};
}

static Status describeSubGroups(Kernel &Self, cl_device_id Target,
                                size_t InputSize, const void *InputValue,
                                Reply R) {
  if (Status Error = checkOptionalDevice(Self, Target))
    return Error;
  const KernelInfo &Info = Self.info();
  const auto *Input = static_cast<const size_t *>(InputValue);
  switch (R.Name) {
  case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
  case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
    return describeSubGroupsOfSize(Info, InputSize, Input, R);
  case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT: {
    if (!Input || InputSize != sizeof(size_t))
      return refuse(CL_INVALID_VALUE,
                    "the {} bytes of input are not a count of sub-groups",
                    Input ? InputSize : 0);
    // The size of the answer says how many dimensions are wanted.
    size_t Dimensions =
        R.Out ? std::clamp<size_t>(R.Capacity / sizeof(size_t), 1, 3) : 3;
    return R.list<size_t>(
        ArrayRef(sizeForSubGroups(Self, *Input)).take_front(Dimensions));
  }
  case CL_KERNEL_MAX_NUM_SUB_GROUPS:
    return R.value<size_t>(divideCeil(Self.maxGroupSize(), Info.SubGroupSize));
  case CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL:
    return R.value<size_t>(Info.RequiredSubGroupSize);
  case CL_KERNEL_COMPILE_NUM_SUB_GROUPS:
    return R.value<size_t>(0);
  default:
    return R.unknown();
  }
}

cl_int clGetKernelSubGroupInfo(cl_kernel Handle, cl_device_id Target,
                               cl_kernel_sub_group_info Name, size_t InputSize,
                               const void *InputValue, size_t Capacity,
                               void *Out, size_t *SizeOut) {
  return callOn<Kernel>(Handle, [&](Kernel &Self) {
    return describeSubGroups(Self, Target, InputSize, InputValue,
                             {Name, Capacity, Out, SizeOut});
  });
}
