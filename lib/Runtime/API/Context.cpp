// Entry points for contexts.

#include "Runtime/Core/Context.h"

#include "Runtime/API/Boundary.h"
#include "Runtime/Core/Platform.h"

using namespace oclc::runtime;

using NotifyFunction = void(const char *, const void *, size_t, void *);

static Status
checkContextProperties(const std::vector<cl_context_properties> &List) {
  if (Status Error = checkProperties(
          List, {CL_CONTEXT_PLATFORM, CL_CONTEXT_INTEROP_USER_SYNC},
          CL_INVALID_PROPERTY))
    return Error;
  if (auto Chosen = findProperty(List, CL_CONTEXT_PLATFORM))
    if (auto *Handle = reinterpret_cast<cl_platform_id>(*Chosen);
        !Platform::from(Handle))
      return Platform::invalid(Handle);
  auto Sync = findProperty(List, CL_CONTEXT_INTEROP_USER_SYNC).value_or(0);
  return require(Sync == CL_TRUE || Sync == CL_FALSE, CL_INVALID_PROPERTY,
                 "CL_CONTEXT_INTEROP_USER_SYNC is {}, which is no boolean",
                 Sync);
}

/// Ignores duplicates, as the specification asks.
static Status collectDevices(cl_uint Count, const cl_device_id *Handles,
                             std::vector<Ref<Device>> &Devices) {
  if (Status Error = checkFilledList(Handles, Count, "devices"))
    return Error;
  for (cl_uint I = 0; I < Count; ++I) {
    if (!Device::from(Handles[I]))
      return Device::invalid(Handles[I]);
    if (!llvm::is_contained(llvm::ArrayRef(Handles, I), Handles[I]))
      Devices.emplace_back(Device::from(Handles[I]));
  }
  return {};
}

/// \p DeviceError is what came of choosing the devices. The context exists even
/// while it fails, so that its callback hears why.
static cl_context createContext(const cl_context_properties *List,
                                std::vector<Ref<Device>> Devices,
                                Status DeviceError, NotifyFunction *Notify,
                                void *UserData, cl_int *ErrorOut,
                                const char *Function = __builtin_FUNCTION()) {
  auto New = Ref<Context>::make(std::move(Devices), copyProperties(List),
                                [=](const char *Message) {
                                  if (Notify)
                                    Notify(Message, nullptr, 0, UserData);
                                });
  auto Check = [&]() -> Created<Context> {
    if (Status Error = checkContextProperties(New->Properties))
      return Error;
    if (Status Error = checkCallback(Notify, UserData))
      return Error;
    if (DeviceError)
      return std::move(DeviceError);
    return New;
  };
  return deliver(Check(), New.get(), ErrorOut, Function);
}

cl_context clCreateContext(const cl_context_properties *Properties,
                           cl_uint Count, const cl_device_id *Handles,
                           NotifyFunction *Notify, void *UserData,
                           cl_int *ErrorOut) {
  std::vector<Ref<Device>> Devices;
  Status Error = collectDevices(Count, Handles, Devices);
  return createContext(Properties, std::move(Devices), std::move(Error), Notify,
                       UserData, ErrorOut);
}

cl_context clCreateContextFromType(const cl_context_properties *Properties,
                                   cl_device_type Types, NotifyFunction *Notify,
                                   void *UserData, cl_int *ErrorOut) {
  return createContext(Properties, {&Machine::get().root()},
                       matchDeviceType(Types), Notify, UserData, ErrorOut);
}

cl_int clRetainContext(cl_context Handle) {
  return retainHandle<Context>(Handle);
}

cl_int clReleaseContext(cl_context Handle) {
  return releaseHandle<Context>(Handle);
}

cl_int clSetContextDestructorCallback(cl_context Handle,
                                      void (*Callback)(cl_context, void *),
                                      void *UserData) {
  return callOn<Context>(Handle, [&](Context &Self) {
    return addDestructorCallback(Self, Callback, UserData);
  });
}

static Status describeContext(Context &Self, Reply R) {
  switch (R.Name) {
  case CL_CONTEXT_REFERENCE_COUNT:
    return R.value<cl_uint>(Self.references());
  case CL_CONTEXT_NUM_DEVICES:
    return R.value<cl_uint>(Self.Devices.size());
  case CL_CONTEXT_DEVICES:
    return R.devices(Self.Devices);
  case CL_CONTEXT_PROPERTIES:
    return R.list<cl_context_properties>(Self.Properties);
  default:
    return R.unknown();
  }
}

cl_int clGetContextInfo(cl_context Handle, cl_context_info Name,
                        size_t Capacity, void *Out, size_t *SizeOut) {
  return answer<Context>(Handle, {Name, Capacity, Out, SizeOut},
                         describeContext);
}
