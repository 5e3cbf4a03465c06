#include "Host/Device.h"

#include "Host/Error.h"
#include "Host/System.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace utest {

/// Makes a query of unknown size. Keys are Function's leading arguments.
template <typename Element, typename Getter, typename... Key>
static std::vector<Element> queryArray(Getter Function, Key... Keys) {
  size_t Size = 0;
  checkStatus(Function(Keys..., 0, nullptr, &Size), "a size query");
  std::vector<Element> Elements(Size / sizeof(Element));
  checkStatus(Function(Keys..., Size, Elements.data(), nullptr), "a query");
  return Elements;
}

template <typename Getter, typename... Key>
static std::string queryText(Getter Function, Key... Keys) {
  std::vector<char> Text = queryArray<char>(Function, Keys...);
  return {Text.data(), Text.empty() ? 0 : Text.size() - 1};
}

static std::string platformName(cl_platform_id Platform) {
  return queryText(clGetPlatformInfo, Platform, CL_PLATFORM_NAME);
}

static cl_platform_id findPlatform(const std::string &Wanted) {
  // ocl-icd takes the path of one library in place of a vendors folder.
  if (Wanted == OwnPlatform)
    setenv("OCL_ICD_VENDORS", runtimePath().c_str(), /*replace=*/1);
  cl_uint Count = 0;
  if (clGetPlatformIDs(0, nullptr, &Count) != CL_SUCCESS || Count == 0) {
    if (Wanted == OwnPlatform)
      fail("cannot load the runtime '%s'", runtimePath().c_str());
    fail("the ICD loader finds no platform; see OCL_ICD_VENDORS");
  }
  std::vector<cl_platform_id> Platforms(Count);
  OCL_CALL(clGetPlatformIDs, Count, Platforms.data(), nullptr);
  std::string Names;
  for (cl_platform_id Platform : Platforms) {
    std::string Name = platformName(Platform);
    if (strcasestr(Name.c_str(), Wanted.c_str()))
      return Platform;
    Names += (Names.empty() ? "'" : ", '") + Name + "'";
  }
  fail("no platform is named like '%s'; the ICD loader lists %s",
       Wanted.c_str(), Names.c_str());
}

static cl_device_id findDevice(cl_platform_id Platform, unsigned Index) {
  cl_uint Count = 0;
  OCL_CALL(clGetDeviceIDs, Platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &Count);
  if (Index >= Count)
    fail("there is no device %u: platform '%s' has %u, numbered from 0", Index,
         platformName(Platform).c_str(), Count);
  std::vector<cl_device_id> Devices(Count);
  OCL_CALL(clGetDeviceIDs, Platform, CL_DEVICE_TYPE_ALL, Count, Devices.data(),
           nullptr);
  return Devices[Index];
}

Device::Device(const std::string &Platform, unsigned Index,
               cl_command_queue_properties QueueProperties) {
  cl_platform_id Found = findPlatform(Platform);
  Id = findDevice(Found, Index);
  Context = OwnedContext(
      OCL_CREATE(clCreateContext, nullptr, 1, &Id, nullptr, nullptr));
  Queue = OwnedQueue(
      OCL_CREATE(clCreateCommandQueue, context(), Id, QueueProperties));

  auto Text = [&](cl_device_info Query) {
    return queryText(clGetDeviceInfo, Id, Query);
  };
  Description = platformName(Found) + ", " + Text(CL_DEVICE_NAME);
  MajorVersion =
      strtoul(Text(CL_DEVICE_VERSION).c_str() + strlen("OpenCL "), nullptr, 10);
  Capabilities = " " + Text(CL_DEVICE_EXTENSIONS) + " ";
  if (MajorVersion >= 3)
    for (const cl_name_version &Feature : queryArray<cl_name_version>(
             clGetDeviceInfo, Id, CL_DEVICE_OPENCL_C_FEATURES))
      Capabilities += std::string(Feature.name) + " ";
}

bool Device::supports(const std::string &Name) const {
  return Capabilities.find(" " + Name + " ") != std::string::npos;
}

OwnedProgram Device::build(cl_program Program,
                           const std::string &Options) const {
  OwnedProgram Result(Program);
  cl_int Status =
      clBuildProgram(Program, 1, &Id, Options.c_str(), nullptr, nullptr);
  if (Status != CL_SUCCESS)
    fail("clBuildProgram returned %d with the options '%s':\n%s", Status,
         Options.c_str(),
         queryText(clGetProgramBuildInfo, Program, Id, CL_PROGRAM_BUILD_LOG)
             .c_str());
  return Result;
}

OwnedProgram Device::buildSource(std::string_view Source,
                                 const std::string &Options) const {
  const char *Text = Source.data();
  size_t Size = Source.size();
  return build(
      OCL_CREATE(clCreateProgramWithSource, context(), 1, &Text, &Size),
      Options);
}

OwnedProgram Device::buildSPIRV(std::string_view Module,
                                const std::string &Options) const {
  return build(OCL_CREATE(clCreateProgramWithIL, context(), Module.data(),
                          Module.size()),
               Options);
}

OwnedProgram Device::buildBinary(std::string_view Binary) const {
  const auto *Bytes = reinterpret_cast<const unsigned char *>(Binary.data());
  size_t Size = Binary.size();
  return build(OCL_CREATE(clCreateProgramWithBinary, context(), 1, &Id, &Size,
                          &Bytes, nullptr),
               "");
}

} // namespace utest
