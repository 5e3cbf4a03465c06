// Entry points that create, build, compile and link programs. A build is over
// when its call returns, even if it has a callback.

#include "Runtime/Core/Program.h"

#include "Runtime/API/Boundary.h"

using namespace llvm;
using namespace oclc;
using namespace oclc::runtime;

using BuildCallback = void(cl_program, void *);

static Created<Program> createWithSource(Context &Owner, cl_uint Count,
                                         const char **Strings,
                                         const size_t *Lengths) {
  if (Status Error = checkFilledList(Strings, Count, "strings"))
    return Error;
  BuildInput Source;
  for (cl_uint I = 0; I < Count; ++I) {
    if (!Strings[I])
      return refuse(CL_INVALID_VALUE, "string {} is null", I);
    // Some programs count the terminating null in a length.
    Source.Bytes += Lengths && Lengths[I]
                        ? StringRef(Strings[I], Lengths[I]).rtrim('\0')
                        : Strings[I];
  }
  return Ref<Program>::make(Owner, std::move(Source));
}

static Created<Program> createWithBinary(Context &Owner, cl_uint Count,
                                         const cl_device_id *Devices,
                                         const size_t *Sizes,
                                         const unsigned char **Binaries,
                                         cl_int *Statuses) {
  if (Status Error = checkDevices(Owner, Count, Devices))
    return Error;
  if (Status Error = checkFilledList(Sizes, Count, "sizes"))
    return Error;
  if (Status Error = checkList(Binaries, Count, "binaries"))
    return Error;
  // All devices run the same code, so any valid entry will do.
  Created<Program> Result = Status();
  for (cl_uint I = 0; I < Count; ++I) {
    Created<Program> Next =
        Sizes[I] != 0 && Binaries[I]
            ? Program::fromBinary(
                  Owner,
                  {reinterpret_cast<const char *>(Binaries[I]), Sizes[I]})
            : refuse(CL_INVALID_VALUE, "binary {} is null or empty", I);
    if (Statuses)
      Statuses[I] = Next.Error.code();
    if (!Result.Error)
      Result = std::move(Next);
  }
  return Result;
}

namespace {

/// The arguments that building, compiling and linking share.
struct BuildCall {
  cl_uint DeviceCount;
  const cl_device_id *Devices;
  BuildCallback *Notify;
  void *UserData;

  Status check(const Context &Owner) const {
    if (Status Error = checkCallback(Notify, UserData))
      return Error;
    return checkDevices(Owner, DeviceCount, Devices);
  }

  /// The caller holds a reference, as the callback may release the host's.
  Status run(Program &Self, BuildRequest Request) const {
    SmallVector<Device *> Targets;
    for (cl_device_id Handle : ArrayRef(Devices, DeviceCount))
      Targets.push_back(Device::from(Handle));
    if (Targets.empty())
      for (const Ref<Device> &Own : Self.context().Devices)
        Targets.push_back(Own.get());
    Status Result = Self.buildFor(Targets, std::move(Request));
    if (Notify && Result.code() != CL_INVALID_OPERATION)
      Notify(Self.handle(), UserData);
    return Result;
  }
};

} // namespace

cl_program clCreateProgramWithSource(cl_context Handle, cl_uint Count,
                                     const char **Strings,
                                     const size_t *Lengths, cl_int *ErrorOut) {
  return createIn<Context>(Handle, ErrorOut, [&](Context &Owner) {
    return createWithSource(Owner, Count, Strings, Lengths);
  });
}

cl_program clCreateProgramWithIL(cl_context Handle, const void *Bytes,
                                 size_t Size, cl_int *ErrorOut) {
  return createIn<Context>(Handle, ErrorOut, [&](Context &Owner) {
    return Bytes ? Program::fromIL(Owner,
                                   {static_cast<const char *>(Bytes), Size})
                 : checkGiven(Bytes, "the module");
  });
}

cl_program clCreateProgramWithBinary(cl_context Handle, cl_uint Count,
                                     const cl_device_id *Devices,
                                     const size_t *Sizes,
                                     const unsigned char **Binaries,
                                     cl_int *Statuses, cl_int *ErrorOut) {
  return createIn<Context>(Handle, ErrorOut, [&](Context &Owner) {
    return createWithBinary(Owner, Count, Devices, Sizes, Binaries, Statuses);
  });
}

cl_int clRetainProgram(cl_program Handle) {
  return retainHandle<Program>(Handle);
}

cl_int clReleaseProgram(cl_program Handle) {
  return releaseHandle<Program>(Handle);
}

cl_int clSetProgramSpecializationConstant(cl_program Handle, cl_uint SpecId,
                                          size_t Size, const void *Value) {
  return callOn<Program>(Handle, [&](Program &Self) {
    if (!Value && Self.isFrom(InputKind::SPIRV))
      return checkGiven(Value, "the value");
    return Self.specialise(SpecId, {static_cast<const char *>(Value), Size});
  });
}

cl_int clBuildProgram(cl_program Handle, cl_uint DeviceCount,
                      const cl_device_id *Devices, const char *Options,
                      BuildCallback *Notify, void *UserData) {
  BuildCall Call{DeviceCount, Devices, Notify, UserData};
  Ref<Program> Keep(Program::from(Handle));
  return callOn<Program>(Handle, [&](Program &Self) {
    if (Status Error = Call.check(Self.context()))
      return Error;
    return Call.run(Self, {BuildAction::Build, StringRef(Options).str()});
  });
}

static Status addHeaders(BuildRequest &Request, cl_uint Count,
                         const cl_program *Headers, const char **Names) {
  if (Status Error = checkList(Headers, Count, "headers"))
    return Error;
  if (Status Error = checkList(Names, Count, "the headers' names"))
    return Error;
  for (cl_uint I = 0; I < Count; ++I) {
    Program *Header = Program::from(Headers[I]);
    if (!Header)
      return Program::invalid(Headers[I]);
    if (!Names[I])
      return refuse(CL_INVALID_VALUE, "the name of header {} is null", I);
    Request.Headers.push_back(
        {Names[I], Header->origin(InputKind::Source).str()});
  }
  return {};
}

cl_int clCompileProgram(cl_program Handle, cl_uint DeviceCount,
                        const cl_device_id *Devices, const char *Options,
                        cl_uint HeaderCount, const cl_program *Headers,
                        const char **HeaderNames, BuildCallback *Notify,
                        void *UserData) {
  BuildCall Call{DeviceCount, Devices, Notify, UserData};
  Ref<Program> Keep(Program::from(Handle));
  return callOn<Program>(Handle, [&](Program &Self) {
    if (Status Error = Call.check(Self.context()))
      return Error;
    BuildRequest Request{BuildAction::Compile, StringRef(Options).str()};
    if (Status Error = addHeaders(Request, HeaderCount, Headers, HeaderNames))
      return Error;
    if (!Self.isFrom(InputKind::Source) && !Self.isFrom(InputKind::SPIRV))
      return refuse(CL_INVALID_OPERATION,
                    "the program has neither source nor SPIR-V");
    return Call.run(Self, std::move(Request));
  });
}

static Created<Program> link(Context &Owner, BuildCall Call,
                             const char *Options, cl_uint InputCount,
                             const cl_program *Inputs) {
  if (Status Error = Call.check(Owner))
    return Error;
  if (Status Error = checkFilledList(Inputs, InputCount, "inputs"))
    return Error;

  BuildRequest Request{BuildAction::Link, StringRef(Options).str()};
  for (cl_uint I = 0; I < InputCount; ++I) {
    Program *Input = Program::from(Inputs[I]);
    if (!Input)
      return Program::invalid(Inputs[I]);
    if (&Input->context() != &Owner)
      return refuse(CL_INVALID_CONTEXT, "input {} is of another context", I);
    std::shared_ptr<const BuildOutcome> Built = Input->outcome();
    if (Built->Binary.empty() || Built->Type == BinaryType::Executable)
      return refuse(CL_INVALID_OPERATION,
                    "input {} is neither a compiled object nor a library", I);
    Request.Inputs.push_back({InputKind::Binary, Built->Binary});
  }
  auto New = Ref<Program>::make(Owner, std::nullopt);
  Status Error = Call.run(*New, std::move(Request));
  // After a failed link the program is still needed, for its log.
  if (Error && Error.code() != CL_LINK_PROGRAM_FAILURE)
    return Error;
  return {New, std::move(Error)};
}

cl_program clLinkProgram(cl_context Handle, cl_uint DeviceCount,
                         const cl_device_id *Devices, const char *Options,
                         cl_uint InputCount, const cl_program *Inputs,
                         BuildCallback *Notify, void *UserData,
                         cl_int *ErrorOut) {
  Ref<Context> Keep(Context::from(Handle));
  return createIn<Context>(Handle, ErrorOut, [&](Context &Owner) {
    return link(Owner, {DeviceCount, Devices, Notify, UserData}, Options,
                InputCount, Inputs);
  });
}
