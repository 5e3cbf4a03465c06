// Entry points that describe a program and its build.

#include "Runtime/API/Boundary.h"
#include "Runtime/Core/Platform.h"
#include "Runtime/Core/Program.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace oclc;
using namespace oclc::runtime;

/// The answer is a list of the host's own pointers, which we write through.
static cl_int copyBinary(StringRef Binary, Reply R) {
  if (R.Out && R.Capacity < sizeof(char *))
    return CL_INVALID_VALUE;
  if (char *Destination = R.Out ? *static_cast<char **>(R.Out) : nullptr)
    copy(Binary, Destination);
  setIfWanted(R.SizeOut, sizeof(char *));
  return CL_SUCCESS;
}

static cl_int describeExecutable(const Executable *Code, cl_program_info Name,
                                 Reply R) {
  if (!Code)
    return CL_INVALID_PROGRAM_EXECUTABLE;
  if (Name == CL_PROGRAM_NUM_KERNELS)
    return R.value<size_t>(Code->Kernels.size());
  auto NameOf = [](const LoadedKernel &Entry) -> StringRef {
    return Entry.Info.Name;
  };
  return R.text(join(map_range(Code->Kernels, NameOf), ";"));
}

static cl_program_binary_type binaryType(const BuildOutcome &Built) {
  if (Built.Binary.empty())
    return CL_PROGRAM_BINARY_TYPE_NONE;
  if (Built.Type == BinaryType::Executable)
    return CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
  return Built.Type == BinaryType::Library
             ? CL_PROGRAM_BINARY_TYPE_LIBRARY
             : CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
}

cl_int clGetProgramInfo(cl_program Handle, cl_program_info Name,
                        size_t Capacity, void *Out, size_t *SizeOut) {
  Program *Self = Program::from(Handle);
  if (!Self)
    return Program::Invalid;
  std::shared_ptr<const BuildOutcome> Built = Self->outcome();
  Reply R{Capacity, Out, SizeOut};
  switch (Name) {
  case CL_PROGRAM_REFERENCE_COUNT:
    return R.value<cl_uint>(Self->references());
  case CL_PROGRAM_CONTEXT:
    return R.value<cl_context>(Self->Owner->handle());
  case CL_PROGRAM_NUM_DEVICES:
    return R.value<cl_uint>(1);
  case CL_PROGRAM_DEVICES:
    return R.value<cl_device_id>(Device::get().handle());
  case CL_PROGRAM_SOURCE:
    return R.text(Self->origin(InputKind::Source).str());
  case CL_PROGRAM_IL:
    return R.bytes(Self->origin(InputKind::SPIRV));
  case CL_PROGRAM_BINARY_SIZES:
    return R.value<size_t>(Built->Binary.size());
  case CL_PROGRAM_BINARIES:
    return copyBinary(Built->Binary, R);
  case CL_PROGRAM_NUM_KERNELS:
  case CL_PROGRAM_KERNEL_NAMES:
    return describeExecutable(Built->Code.get(), Name, R);
  // OpenCL 3.0 deprecates these, with the release callback that goes with them.
  case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
  case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
    return R.value<cl_bool>(CL_FALSE);
  default:
    return CL_INVALID_VALUE;
  }
}

cl_int clGetProgramBuildInfo(cl_program Handle, cl_device_id Target,
                             cl_program_build_info Name, size_t Capacity,
                             void *Out, size_t *SizeOut) {
  Program *Self = Program::from(Handle);
  if (!Self)
    return Program::Invalid;
  if (!Device::from(Target))
    return Device::Invalid;
  std::shared_ptr<const BuildOutcome> Built = Self->outcome();
  Reply R{Capacity, Out, SizeOut};
  switch (Name) {
  case CL_PROGRAM_BUILD_STATUS:
    return R.value<cl_build_status>(Built->Status);
  case CL_PROGRAM_BUILD_OPTIONS:
    return R.text(Built->Options);
  case CL_PROGRAM_BUILD_LOG:
    return R.text(Built->Log);
  case CL_PROGRAM_BINARY_TYPE:
    return R.value<cl_program_binary_type>(binaryType(*Built));
  case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
    return R.value<size_t>(Built->Code ? Built->Code->GlobalVariableSize : 0);
  default:
    return CL_INVALID_VALUE;
  }
}
