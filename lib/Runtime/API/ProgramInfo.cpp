// Entry points that describe a program and its build.

#include "Runtime/API/Boundary.h"
#include "Runtime/Core/Program.h"

using namespace llvm;
using namespace oclc;
using namespace oclc::runtime;

/// The answer is a list of the host's own pointers, which we write through.
static Status copyBinaries(StringRef Binary, size_t Count, Reply R) {
  if (Status Error = R.reserve(Count * sizeof(char *)))
    return Error;
  for (char *Destination :
       ArrayRef(static_cast<char **>(R.Out), R.Out ? Count : 0))
    if (Destination)
      copy(Binary, Destination);
  return {};
}

static Status describeBinaries(const BuildOutcome &Built, size_t Count,
                               Reply R) {
  StringRef Binary = Built.Binary;
  if (Built.Code && Built.Code->IsDeferred)
    if (Error Failure = Built.Code->wholeBinary().moveInto(Binary))
      return refuse(CL_OUT_OF_RESOURCES,
                    "the program's native code cannot be made: {}",
                    toString(std::move(Failure)));
  if (R.Name == CL_PROGRAM_BINARIES)
    return copyBinaries(Binary, Count, R);
  return R.list<size_t>(std::vector(Count, Binary.size()));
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

static Status describeProgram(Program &Self, Reply R) {
  std::shared_ptr<const BuildOutcome> Built = Self.outcome();
  ArrayRef<Ref<Device>> Devices = Self.context().Devices;
  switch (R.Name) {
  case CL_PROGRAM_REFERENCE_COUNT:
    return R.value<cl_uint>(Self.references());
  case CL_PROGRAM_CONTEXT:
    return R.value<cl_context>(Self.Owner->handle());
  case CL_PROGRAM_NUM_DEVICES:
    return R.value<cl_uint>(Devices.size());
  case CL_PROGRAM_DEVICES:
    return R.devices(Devices);
  case CL_PROGRAM_SOURCE:
    return R.text(Self.origin(InputKind::Source).str());
  case CL_PROGRAM_IL:
    return R.bytes(Self.origin(InputKind::SPIRV));
  case CL_PROGRAM_BINARY_SIZES:
  case CL_PROGRAM_BINARIES:
    return describeBinaries(*Built, Devices.size(), R);
  case CL_PROGRAM_NUM_KERNELS:
    return Built->Code ? R.value<size_t>(Built->Code->Kernels.size())
                       : Self.lacksExecutable();
  case CL_PROGRAM_KERNEL_NAMES:
    return Built->Code ? R.text(kernelNames(*Built->Code))
                       : Self.lacksExecutable();
  // OpenCL 3.0 deprecates these, with the release callback that goes with them.
  case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
  case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
    return R.value<cl_bool>(CL_FALSE);
  default:
    return R.unknown();
  }
}

cl_int clGetProgramInfo(cl_program Handle, cl_program_info Name,
                        size_t Capacity, void *Out, size_t *SizeOut) {
  return answer<Program>(Handle, {Name, Capacity, Out, SizeOut},
                         describeProgram);
}

static Status describeBuild(Program &Self, cl_device_id Target, Reply R) {
  if (Status Error = checkDevice(Self.context(), Target))
    return Error;
  std::shared_ptr<const BuildOutcome> Built = Self.outcome();
  switch (R.Name) {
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
    return R.unknown();
  }
}

cl_int clGetProgramBuildInfo(cl_program Handle, cl_device_id Target,
                             cl_program_build_info Name, size_t Capacity,
                             void *Out, size_t *SizeOut) {
  return callOn<Program>(Handle, [&](Program &Self) {
    return describeBuild(Self, Target, {Name, Capacity, Out, SizeOut});
  });
}
