// Entry points for contexts.

#include "Runtime/Core/Context.h"

#include "Runtime/API/Boundary.h"
#include "Runtime/Core/Platform.h"

using namespace oclc::runtime;

using NotifyFunction = void(const char *, const void *, size_t, void *);

/// \p DeviceError is what came of checking the devices.
static Created<Context> createContext(const cl_context_properties *List,
                                      cl_int DeviceError,
                                      NotifyFunction *Notify, void *UserData) {
  std::vector<cl_context_properties> Properties = copyProperties(List);
  if (!hasOnlyProperties(Properties,
                         {CL_CONTEXT_PLATFORM, CL_CONTEXT_INTEROP_USER_SYNC}))
    return CL_INVALID_PROPERTY;
  auto Chosen = findProperty(Properties, CL_CONTEXT_PLATFORM);
  if (Chosen && !Platform::from(reinterpret_cast<cl_platform_id>(*Chosen)))
    return Platform::Invalid;
  auto Sync = findProperty(Properties, CL_CONTEXT_INTEROP_USER_SYNC);
  if (Sync && *Sync != CL_TRUE && *Sync != CL_FALSE)
    return CL_INVALID_PROPERTY;
  if (!Notify && UserData)
    return CL_INVALID_VALUE;
  if (DeviceError)
    return DeviceError;
  return Ref<Context>::make(std::move(Properties), [=](const char *Message) {
    if (Notify)
      Notify(Message, nullptr, 0, UserData);
  });
}

cl_context clCreateContext(const cl_context_properties *Properties,
                           cl_uint Count, const cl_device_id *Devices,
                           NotifyFunction *Notify, void *UserData,
                           cl_int *ErrorOut) {
  cl_int Error = Count == 0 ? CL_INVALID_VALUE : checkDevices(Count, Devices);
  return deliver(createContext(Properties, Error, Notify, UserData), ErrorOut);
}

cl_context clCreateContextFromType(const cl_context_properties *Properties,
                                   cl_device_type Types, NotifyFunction *Notify,
                                   void *UserData, cl_int *ErrorOut) {
  return deliver(
      createContext(Properties, matchDeviceType(Types), Notify, UserData),
      ErrorOut);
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
  return addDestructorCallback<Context>(Handle, Callback, UserData);
}

cl_int clGetContextInfo(cl_context Handle, cl_context_info Name,
                        size_t Capacity, void *Out, size_t *SizeOut) {
  Context *Self = Context::from(Handle);
  if (!Self)
    return Context::Invalid;
  Reply R{Capacity, Out, SizeOut};
  switch (Name) {
  case CL_CONTEXT_REFERENCE_COUNT:
    return R.value<cl_uint>(Self->references());
  case CL_CONTEXT_NUM_DEVICES:
    return R.value<cl_uint>(1);
  case CL_CONTEXT_DEVICES:
    return R.value<cl_device_id>(Device::get().handle());
  case CL_CONTEXT_PROPERTIES:
    return R.list<cl_context_properties>(Self->Properties);
  default:
    return CL_INVALID_VALUE;
  }
}
