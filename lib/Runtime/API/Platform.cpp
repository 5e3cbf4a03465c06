// Entry points that find and describe the platform, and find the device.

#include "Runtime/Core/Platform.h"

#include "Runtime/API/Boundary.h"
#include "Runtime/API/Identity.h"
#include "Runtime/Core/Compiler.h"
#include "System/Host.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace oclc;
using namespace oclc::runtime;

std::vector<cl_name_version>
runtime::withVersions(ArrayRef<device::NamedVersion> Table) {
  std::vector<cl_name_version> List;
  for (const device::NamedVersion &Row : Table) {
    cl_name_version &Entry = List.emplace_back();
    Entry.version = CL_MAKE_VERSION(Row.Major, Row.Minor, Row.Patch);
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

cl_int clGetPlatformIDs(cl_uint Capacity, cl_platform_id *Out,
                        cl_uint *CountOut) {
  Status Error = checkRoom(Out, Capacity, CountOut);
  if (!Error) {
    setIfWanted(Out, Platform::get().handle());
    setIfWanted(CountOut, 1);
  }
  return conclude(__func__, nullptr, Error);
}

cl_int clIcdGetPlatformIDsKHR(cl_uint Capacity, cl_platform_id *Out,
                              cl_uint *CountOut) {
  return clGetPlatformIDs(Capacity, Out, CountOut);
}

static Status describePlatform(Platform &Self, Reply R) {
  switch (R.Name) {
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
    return R.unknown();
  }
}

cl_int clGetPlatformInfo(cl_platform_id Handle, cl_platform_info Name,
                         size_t Capacity, void *Out, size_t *SizeOut) {
  return answer<Platform>(orOurPlatform(Handle), {Name, Capacity, Out, SizeOut},
                          describePlatform);
}

cl_int clUnloadPlatformCompiler(cl_platform_id Handle) {
  return callOn<Platform>(Handle, [](Platform &) {
    Machine::get().compiler().unload();
    return Status();
  });
}

cl_int clUnloadCompiler() {
  return clUnloadPlatformCompiler(Platform::get().handle());
}

cl_int clGetDeviceIDs(cl_platform_id Handle, cl_device_type Types,
                      cl_uint Capacity, cl_device_id *Out, cl_uint *CountOut) {
  return callOn<Platform>(orOurPlatform(Handle), [&](Platform &) {
    if (Status Error = checkRoom(Out, Capacity, CountOut))
      return Error;
    Status Error = matchDeviceType(Types);
    setIfWanted(CountOut, Error ? 0 : 1);
    if (!Error)
      setIfWanted(Out, Machine::get().root().handle());
    return Error;
  });
}

static Status readClocks(cl_ulong *DeviceTime, cl_ulong *HostTime) {
  if (!DeviceTime || !HostTime)
    return refuse(CL_INVALID_VALUE, "the place for a time is null");
  *DeviceTime = *HostTime = host::now();
  return {};
}

cl_int clGetHostTimer(cl_device_id Handle, cl_ulong *HostTime) {
  return callOn<Device>(
      Handle, [&](Device &) { return readClocks(HostTime, HostTime); });
}

cl_int clGetDeviceAndHostTimer(cl_device_id Handle, cl_ulong *DeviceTime,
                               cl_ulong *HostTime) {
  return callOn<Device>(
      Handle, [&](Device &) { return readClocks(DeviceTime, HostTime); });
}
