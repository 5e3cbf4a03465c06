// Entry points that describe a kernel, its arguments and its groups.

#include "Runtime/API/Boundary.h"
#include "Runtime/Core/GroupSize.h"
#include "Runtime/Core/Kernel.h"
#include "Runtime/Core/Platform.h"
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

cl_int clGetKernelInfo(cl_kernel Handle, cl_kernel_info Name, size_t Capacity,
                       void *Out, size_t *SizeOut) {
  Kernel *Self = Kernel::from(Handle);
  if (!Self)
    return Kernel::Invalid;
  Reply R{Capacity, Out, SizeOut};
  switch (Name) {
  case CL_KERNEL_FUNCTION_NAME:
    return R.text(Self->info().Name);
  case CL_KERNEL_NUM_ARGS:
    return R.value<cl_uint>(Self->info().Arguments.size());
  case CL_KERNEL_REFERENCE_COUNT:
    return R.value<cl_uint>(Self->references());
  case CL_KERNEL_CONTEXT:
    return R.value<cl_context>(Self->context().handle());
  case CL_KERNEL_PROGRAM:
    return R.value<cl_program>(Self->Parent->handle());
  case CL_KERNEL_ATTRIBUTES:
    return R.text(Self->info().Attributes);
  default:
    return CL_INVALID_VALUE;
  }
}

cl_int clGetKernelArgInfo(cl_kernel Handle, cl_uint Index,
                          cl_kernel_arg_info Name, size_t Capacity, void *Out,
                          size_t *SizeOut) {
  Kernel *Self = Kernel::from(Handle);
  if (!Self)
    return Kernel::Invalid;
  if (Index >= Self->info().Arguments.size())
    return CL_INVALID_ARG_INDEX;
  if (!Self->Parent->describesArguments())
    return CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
  const KernelArgument &Argument = Self->info().Arguments[Index];
  Reply R{Capacity, Out, SizeOut};
  switch (Name) {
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
        (Argument.IsVolatile ? CL_KERNEL_ARG_TYPE_VOLATILE : 0));
  case CL_KERNEL_ARG_NAME:
    return R.text(Argument.Name);
  default:
    return CL_INVALID_VALUE;
  }
}

/// Null stands for the one device.
static cl_int checkKernelAndDevice(const Kernel *Self, cl_device_id Target) {
  if (!Self)
    return Kernel::Invalid;
  return Target && !Device::from(Target) ? Device::Invalid : CL_SUCCESS;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel Handle, cl_device_id Target,
                                cl_kernel_work_group_info Name, size_t Capacity,
                                void *Out, size_t *SizeOut) {
  Kernel *Self = Kernel::from(Handle);
  if (cl_int Error = checkKernelAndDevice(Self, Target))
    return Error;
  const KernelInfo &Info = Self->info();
  Reply R{Capacity, Out, SizeOut};
  switch (Name) {
  case CL_KERNEL_WORK_GROUP_SIZE:
    return R.value<size_t>(maxGroupSize(Info));
  case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
    return R.list<size_t>(Info.RequiredGroupSize);
  case CL_KERNEL_LOCAL_MEM_SIZE:
    return R.value<cl_ulong>(Self->localMemorySize());
  case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
    return R.value<size_t>(Info.Code.VectorWidth);
  case CL_KERNEL_PRIVATE_MEM_SIZE:
    return R.value<cl_ulong>(
        Info.Code.PrivateSizePerItem +
        divideCeil(Info.Code.FixedPrivateSize, Info.Code.VectorWidth));
  default:
    return CL_INVALID_VALUE;
  }
}

/// The two queries whose input is a local size.
static cl_int describeSubGroups(const KernelInfo &Info,
                                cl_kernel_sub_group_info Name, size_t InputSize,
                                const size_t *Input, Reply R) {
  size_t Dimensions = InputSize / sizeof(size_t);
  if (!Input || InputSize % sizeof(size_t) || Dimensions < 1 || Dimensions > 3)
    return CL_INVALID_VALUE;
  size_t Items = 1;
  for (size_t Size : ArrayRef(Input, Dimensions))
    Items = SaturatingMultiply(Items, Size);
  return R.value<size_t>(Name == CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE
                             ? divideCeil(Items, Info.Code.SubGroupSize)
                             : Info.Code.SubGroupSize);
}

/// A local size with that many sub-groups, or zeros.
static Size3 sizeForSubGroups(const KernelInfo &Info, size_t Count) {
  const Size3 &Required = Info.RequiredGroupSize;
  uint64_t Size = Info.Code.SubGroupSize;
  if (Required[0] != 0)
    return divideCeil(volume(Required), Size) == Count ? Required : Size3{};
  uint64_t Limit = maxGroupSize(Info);
  if (Count == 0 || Count > divideCeil(Limit, Size))
    return {};
  return {std::min(Count * Size, Limit), 1, 1};
}

cl_int clGetKernelSubGroupInfo(cl_kernel Handle, cl_device_id Target,
                               cl_kernel_sub_group_info Name, size_t InputSize,
                               const void *InputValue, size_t Capacity,
                               void *Out, size_t *SizeOut) {
  Kernel *Self = Kernel::from(Handle);
  if (cl_int Error = checkKernelAndDevice(Self, Target))
    return Error;
  const KernelInfo &Info = Self->info();
  const auto *Input = static_cast<const size_t *>(InputValue);
  Reply R{Capacity, Out, SizeOut};
  switch (Name) {
  case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
  case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
    return describeSubGroups(Info, Name, InputSize, Input, R);
  case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT: {
    if (!Input || InputSize != sizeof(size_t))
      return CL_INVALID_VALUE;
    // The size of the answer says how many dimensions are wanted.
    size_t Dimensions =
        Out ? std::clamp<size_t>(Capacity / sizeof(size_t), 1, 3) : 3;
    return R.list<size_t>(
        ArrayRef(sizeForSubGroups(Info, *Input)).take_front(Dimensions));
  }
  case CL_KERNEL_MAX_NUM_SUB_GROUPS:
    return R.value<size_t>(
        divideCeil(maxGroupSize(Info), Info.Code.SubGroupSize));
  case CL_KERNEL_COMPILE_NUM_SUB_GROUPS:
    return R.value<size_t>(0);
  default:
    return CL_INVALID_VALUE;
  }
}
