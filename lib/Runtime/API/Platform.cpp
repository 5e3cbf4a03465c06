// Entry points that find and describe the platform, and find the device.

#include "Runtime/Core/Platform.h"

#include "Runtime/API/Boundary.h"
#include "Runtime/API/Identity.h"
#include "Runtime/Core/Compiler.h"
#include "Runtime/Core/Host.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace oclc;
using namespace oclc::runtime;

std::vector<cl_name_version>
runtime::withVersions(ArrayRef<device::NamedVersion> Table) {
  std::vector<cl_name_version> List;
  for (const device::NamedVersion &Row : Table) {
    cl_name_version &Entry = List.emplace_back();
    Entry.version = CL_MAKE_VERSION(Row.Major, Row.Minor, 0);
    strncpy(Entry.name, Row.Name, sizeof(Entry.name) - 1);
  }
  return List;
}

std::vector<cl_name_version> runtime::extensionList() {
  std::vector<cl_name_version> List = withVersions(device::LanguageExtensions);
  append_range(List, withVersions(device::APIExtensions));
  return List;
}

std::string runtime::extensionNames() {
  std::vector<std::string> Names;
  for (const cl_name_version &Entry : extensionList())
    Names.emplace_back(Entry.name);
  return join(Names, " ");
}

bool runtime::isOurPlatform(cl_platform_id Handle) {
  return !Handle || Platform::from(Handle);
}

cl_int runtime::checkDevices(cl_uint Count, const cl_device_id *Devices) {
  if (!isValidList(Devices, Count))
    return CL_INVALID_VALUE;
  return all_of(ArrayRef(Devices, Count), Device::from) ? CL_SUCCESS
                                                        : Device::Invalid;
}

cl_int runtime::matchDeviceType(cl_device_type Types) {
  constexpr cl_device_type Known = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU |
                                   CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CUSTOM |
                                   CL_DEVICE_TYPE_ACCELERATOR;
  if (Types != CL_DEVICE_TYPE_ALL && (Types == 0 || (Types & ~Known)))
    return CL_INVALID_DEVICE_TYPE;
  return Types & (CL_DEVICE_TYPE_DEFAULT | Device::get().Type)
             ? CL_SUCCESS
             : CL_DEVICE_NOT_FOUND;
}

cl_int clGetPlatformIDs(cl_uint Capacity, cl_platform_id *Out,
                        cl_uint *CountOut) {
  if (Out ? Capacity == 0 : !CountOut)
    return CL_INVALID_VALUE;
  setIfWanted(Out, Platform::get().handle());
  setIfWanted(CountOut, 1);
  return CL_SUCCESS;
}

cl_int clIcdGetPlatformIDsKHR(cl_uint Capacity, cl_platform_id *Out,
                              cl_uint *CountOut) {
  return clGetPlatformIDs(Capacity, Out, CountOut);
}

cl_int clGetPlatformInfo(cl_platform_id Handle, cl_platform_info Name,
                         size_t Capacity, void *Out, size_t *SizeOut) {
  if (!isOurPlatform(Handle))
    return Platform::Invalid;
  Reply R{Capacity, Out, SizeOut};
  switch (Name) {
  case CL_PLATFORM_PROFILE:
    return R.text(ProfileName);
  case CL_PLATFORM_VERSION:
    return R.text(VersionText);
  case CL_PLATFORM_NUMERIC_VERSION:
    return R.value<cl_version>(NumericVersion);
  case CL_PLATFORM_NAME:
  case CL_PLATFORM_VENDOR:
    return R.text(VendorName);
  case CL_PLATFORM_EXTENSIONS:
    return R.text(extensionNames());
  case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
    return R.list<cl_name_version>(extensionList());
  case CL_PLATFORM_HOST_TIMER_RESOLUTION:
    return R.value<cl_ulong>(1);
  case CL_PLATFORM_ICD_SUFFIX_KHR:
    return R.text("OCLC");
  default:
    return CL_INVALID_VALUE;
  }
}

cl_int clUnloadPlatformCompiler(cl_platform_id Handle) {
  if (!Platform::from(Handle))
    return Platform::Invalid;
  return clUnloadCompiler();
}

cl_int clUnloadCompiler() {
  Device::get().compiler().unload();
  return CL_SUCCESS;
}

cl_int clGetDeviceIDs(cl_platform_id Handle, cl_device_type Types,
                      cl_uint Capacity, cl_device_id *Out, cl_uint *CountOut) {
  if (!isOurPlatform(Handle))
    return Platform::Invalid;
  if (Out ? Capacity == 0 : !CountOut)
    return CL_INVALID_VALUE;
  cl_int Error = matchDeviceType(Types);
  setIfWanted(CountOut, Error ? 0 : 1);
  if (!Error)
    setIfWanted(Out, Device::get().handle());
  return Error;
}

// A root device has no reference count.
cl_int clRetainDevice(cl_device_id Handle) { return checkDevices(1, &Handle); }
cl_int clReleaseDevice(cl_device_id Handle) { return checkDevices(1, &Handle); }

cl_int clGetHostTimer(cl_device_id Handle, cl_ulong *HostTime) {
  return clGetDeviceAndHostTimer(Handle, HostTime, HostTime);
}

cl_int clGetDeviceAndHostTimer(cl_device_id Handle, cl_ulong *DeviceTime,
                               cl_ulong *HostTime) {
  if (!Device::from(Handle))
    return Device::Invalid;
  if (!DeviceTime || !HostTime)
    return CL_INVALID_VALUE;
  *DeviceTime = *HostTime = host::now();
  return CL_SUCCESS;
}
