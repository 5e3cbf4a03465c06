#include "Host/Device.h"

#include "Host/Error.h"
#include "Host/Query.h"
#include "Host/System.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace utest {

static std::string platformName(cl_platform_id Platform) {
  return queryText(clGetPlatformInfo, Platform, CL_PLATFORM_NAME);
}

static std::vector<cl_platform_id> allPlatforms() {
  cl_uint Count = 0;
  if (clGetPlatformIDs(0, nullptr, &Count) != CL_SUCCESS || Count == 0)
    return {};
  std::vector<cl_platform_id> Platforms(Count);
  OCL_CALL(clGetPlatformIDs, Count, Platforms.data(), nullptr);
  return Platforms;
}

static std::vector<cl_device_id> devicesOf(cl_platform_id Platform) {
  cl_uint Count = 0;
  if (clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &Count) !=
          CL_SUCCESS ||
      Count == 0)
    return {};
  std::vector<cl_device_id> Devices(Count);
  OCL_CALL(clGetDeviceIDs, Platform, CL_DEVICE_TYPE_ALL, Count, Devices.data(),
           nullptr);
  return Devices;
}

static constexpr char NoPlatform[] =
    "the ICD loader finds no platform; see OCL_ICD_VENDORS";

std::string listPlatforms() {
  std::string List;
  for (cl_platform_id Platform : allPlatforms()) {
    List += platformName(Platform) + " (" +
            queryText(clGetPlatformInfo, Platform, CL_PLATFORM_VERSION) + ")\n";
    unsigned Index = 0;
    for (cl_device_id Id : devicesOf(Platform))
      List += format("  %u: %s, driver %s\n", Index++,
                     queryText(clGetDeviceInfo, Id, CL_DEVICE_NAME).c_str(),
                     queryText(clGetDeviceInfo, Id, CL_DRIVER_VERSION).c_str());
  }
  if (List.empty())
    fail(NoPlatform);
  return List;
}

static cl_platform_id findPlatform(const std::string &Wanted) {
  // ocl-icd takes the path of one library in place of a vendors folder.
  if (Wanted == OwnPlatform)
    setenv("OCL_ICD_VENDORS", runtimePath().c_str(), /*replace=*/1);
  std::vector<cl_platform_id> Platforms = allPlatforms();
  if (Platforms.empty() && Wanted == OwnPlatform)
    fail("cannot load the runtime '%s'", runtimePath().c_str());
  if (Platforms.empty())
    fail(NoPlatform);
  // PoCL's name is "Portable Computing Language".
  for (cl_platform_info Query :
       {CL_PLATFORM_NAME, CL_PLATFORM_VENDOR, CL_PLATFORM_VERSION})
    for (cl_platform_id Platform : Platforms)
      if (strcasestr(queryText(clGetPlatformInfo, Platform, Query).c_str(),
                     Wanted.c_str()))
        return Platform;
  std::string Names;
  for (cl_platform_id Platform : Platforms)
    Names += (Names.empty() ? "'" : ", '") + platformName(Platform) + "'";
  fail("no platform is named like '%s'; the ICD loader lists %s",
       Wanted.c_str(), Names.c_str());
}

static cl_device_id findDevice(cl_platform_id Platform, unsigned Index) {
  std::vector<cl_device_id> Devices = devicesOf(Platform);
  if (Index >= Devices.size())
    fail("there is no device %u: platform '%s' has %zu, numbered from 0", Index,
         platformName(Platform).c_str(), Devices.size());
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

  Description = platformName(Found) + ", " + text(CL_DEVICE_NAME);
  MajorVersion =
      strtoul(text(CL_DEVICE_VERSION).c_str() + strlen("OpenCL "), nullptr, 10);
  Capabilities = " " + text(CL_DEVICE_EXTENSIONS) + " ";
  if (MajorVersion >= 3)
    for (const cl_name_version &Feature : queryArray<cl_name_version>(
             clGetDeviceInfo, Id, CL_DEVICE_OPENCL_C_FEATURES))
      Capabilities += std::string(Feature.name) + " ";
}

std::string Device::text(cl_device_info Query) const {
  return queryText(clGetDeviceInfo, Id, Query);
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
