// Entry points that create, build, compile and link programs. A build is over
// when its call returns, even if it has a callback.

#include "Runtime/Core/Program.h"

#include "Runtime/API/Boundary.h"

using namespace llvm;
using namespace oclc;
using namespace oclc::runtime;

using BuildCallback = void(cl_program, void *);

static Created<Program> createWithSource(Context *Owner, cl_uint Count,
                                         const char **Strings,
                                         const size_t *Lengths) {
  if (!Owner)
    return Context::Invalid;
  if (Count == 0 || !Strings || is_contained(ArrayRef(Strings, Count), nullptr))
    return CL_INVALID_VALUE;
  BuildInput Source;
  for (cl_uint I = 0; I < Count; ++I) {
    // Some programs count the terminating null in a length.
    Source.Bytes += Lengths && Lengths[I]
                        ? StringRef(Strings[I], Lengths[I]).rtrim('\0')
                        : Strings[I];
  }
  return Ref<Program>::make(*Owner, std::move(Source));
}

static Created<Program> createWithIL(Context *Owner, const void *Bytes,
                                     size_t Size) {
  if (!Owner)
    return Context::Invalid;
  if (!Bytes)
    return CL_INVALID_VALUE;
  return Program::fromIL(*Owner, {static_cast<const char *>(Bytes), Size});
}

static Created<Program> createWithBinary(Context *Owner, cl_uint Count,
                                         const cl_device_id *Devices,
                                         const size_t *Sizes,
                                         const unsigned char **Binaries,
                                         cl_int *Statuses) {
  if (!Owner)
    return Context::Invalid;
  if (cl_int Error = checkDevices(Count, Devices))
    return Error;
  if (Count == 0 || !Sizes || !Binaries)
    return CL_INVALID_VALUE;
  // Every entry is for the one device, so any valid one will do.
  Created<Program> Result = CL_SUCCESS;
  for (cl_uint I = 0; I < Count; ++I) {
    Created<Program> Next = CL_INVALID_VALUE;
    if (Sizes[I] != 0 && Binaries[I])
      Next = Program::fromBinary(
          *Owner, {reinterpret_cast<const char *>(Binaries[I]), Sizes[I]});
    if (Statuses)
      Statuses[I] = Next.Error;
    if (!Result.Error)
      Result = std::move(Next);
  }
  return Result;
}

static cl_int checkBuildCall(cl_uint DeviceCount, const cl_device_id *Devices,
                             BuildCallback *Notify, const void *UserData) {
  if (!Notify && UserData)
    return CL_INVALID_VALUE;
  return checkDevices(DeviceCount, Devices);
}

static cl_int build(Program &Self, BuildRequest Request, BuildCallback *Notify,
                    void *UserData) {
  // The callback may release the host program's own reference.
  Ref<Program> Keep(&Self);
  cl_int Result = Self.build(std::move(Request));
  if (Notify && Result != CL_INVALID_OPERATION)
    Notify(Self.handle(), UserData);
  return Result;
}

cl_program clCreateProgramWithSource(cl_context Owner, cl_uint Count,
                                     const char **Strings,
                                     const size_t *Lengths, cl_int *ErrorOut) {
  return deliver(
      createWithSource(Context::from(Owner), Count, Strings, Lengths),
      ErrorOut);
}

cl_program clCreateProgramWithIL(cl_context Owner, const void *Bytes,
                                 size_t Size, cl_int *ErrorOut) {
  return deliver(createWithIL(Context::from(Owner), Bytes, Size), ErrorOut);
}

cl_program clCreateProgramWithBinary(cl_context Owner, cl_uint Count,
                                     const cl_device_id *Devices,
                                     const size_t *Sizes,
                                     const unsigned char **Binaries,
                                     cl_int *Statuses, cl_int *ErrorOut) {
  return deliver(createWithBinary(Context::from(Owner), Count, Devices, Sizes,
                                  Binaries, Statuses),
                 ErrorOut);
}

cl_int clRetainProgram(cl_program Handle) {
  return retainHandle<Program>(Handle);
}

cl_int clReleaseProgram(cl_program Handle) {
  return releaseHandle<Program>(Handle);
}

cl_int clSetProgramSpecializationConstant(cl_program Handle, cl_uint SpecId,
                                          size_t Size, const void *Value) {
  Program *Self = Program::from(Handle);
  if (!Self || !Self->isFrom(InputKind::SPIRV))
    return Program::Invalid;
  if (!Value)
    return CL_INVALID_VALUE;
  return Self->specialise(SpecId, {static_cast<const char *>(Value), Size});
}

cl_int clBuildProgram(cl_program Handle, cl_uint DeviceCount,
                      const cl_device_id *Devices, const char *Options,
                      BuildCallback *Notify, void *UserData) {
  Program *Self = Program::from(Handle);
  if (!Self)
    return Program::Invalid;
  if (cl_int Error = checkBuildCall(DeviceCount, Devices, Notify, UserData))
    return Error;
  return build(*Self, {BuildAction::Build, StringRef(Options).str()}, Notify,
               UserData);
}

cl_int clCompileProgram(cl_program Handle, cl_uint DeviceCount,
                        const cl_device_id *Devices, const char *Options,
                        cl_uint HeaderCount, const cl_program *Headers,
                        const char **HeaderNames, BuildCallback *Notify,
                        void *UserData) {
  Program *Self = Program::from(Handle);
  if (!Self)
    return Program::Invalid;
  if (cl_int Error = checkBuildCall(DeviceCount, Devices, Notify, UserData))
    return Error;
  if (!isValidList(static_cast<const void *>(Headers), HeaderCount) ||
      !isValidList(static_cast<const void *>(HeaderNames), HeaderCount))
    return CL_INVALID_VALUE;
  if (!Self->isFrom(InputKind::Source) && !Self->isFrom(InputKind::SPIRV))
    return CL_INVALID_OPERATION;

  BuildRequest Request{BuildAction::Compile, StringRef(Options).str()};
  for (cl_uint I = 0; I < HeaderCount; ++I) {
    Program *Header = Program::from(Headers[I]);
    if (!Header)
      return Program::Invalid;
    if (!HeaderNames[I])
      return CL_INVALID_VALUE;
    Request.Headers.push_back(
        {HeaderNames[I], Header->origin(InputKind::Source).str()});
  }
  return build(*Self, std::move(Request), Notify, UserData);
}

static Created<Program> link(Context *Owner, cl_uint DeviceCount,
                             const cl_device_id *Devices, const char *Options,
                             cl_uint InputCount, const cl_program *Inputs,
                             BuildCallback *Notify, void *UserData) {
  if (!Owner)
    return Context::Invalid;
  if (cl_int Error = checkBuildCall(DeviceCount, Devices, Notify, UserData))
    return Error;
  if (InputCount == 0 || !Inputs)
    return CL_INVALID_VALUE;

  BuildRequest Request{BuildAction::Link, StringRef(Options).str()};
  for (cl_program Handle : ArrayRef(Inputs, InputCount)) {
    Program *Input = Program::from(Handle);
    if (!Input)
      return Program::Invalid;
    if (Input->Owner.get() != Owner)
      return CL_INVALID_CONTEXT;
    std::shared_ptr<const BuildOutcome> Built = Input->outcome();
    if (Built->Binary.empty() || Built->Type == BinaryType::Executable)
      return CL_INVALID_OPERATION;
    Request.Inputs.push_back({InputKind::Binary, Built->Binary});
  }
  auto New = Ref<Program>::make(*Owner, std::nullopt);
  cl_int Error = build(*New, std::move(Request), Notify, UserData);
  // After a failed link the program is still needed, for its log.
  if (Error && Error != CL_LINK_PROGRAM_FAILURE)
    return Error;
  return {New, Error};
}

cl_program clLinkProgram(cl_context Owner, cl_uint DeviceCount,
                         const cl_device_id *Devices, const char *Options,
                         cl_uint InputCount, const cl_program *Inputs,
                         BuildCallback *Notify, void *UserData,
                         cl_int *ErrorOut) {
  return deliver(link(Context::from(Owner), DeviceCount, Devices, Options,
                      InputCount, Inputs, Notify, UserData),
                 ErrorOut);
}
