// One OpenCL device with a context and an in-order queue.

#ifndef OCLC_UTESTS_HOST_DEVICE_H
#define OCLC_UTESTS_HOST_DEVICE_H

#include "Host/OpenCL.h"

#include <string>
#include <string_view>

namespace utest {

/// The name that selects the runtime next to this executable.
inline constexpr std::string_view OwnPlatform = "oclc";

/// A line for each platform of the ICD loader, and one for each of its devices.
std::string listPlatforms();

class Device {
public:
  /// Opens a device of the first platform whose name contains Platform, in any
  /// case, or else its vendor or version. OwnPlatform replaces the ICD loader's
  /// list of platforms, so it must come before any other OpenCL call of the
  /// process.
  Device(const std::string &Platform, unsigned Index,
         cl_command_queue_properties QueueProperties = 0);

  cl_device_id id() const { return Id; }
  cl_context context() const { return Context.get(); }
  cl_command_queue queue() const { return Queue.get(); }

  /// The names of the platform and the device.
  const std::string &description() const { return Description; }
  unsigned majorVersion() const { return MajorVersion; }
  /// Whether the device lists an extension or an OpenCL C feature.
  bool supports(const std::string &Name) const;

  /// Whether the last work-group may be smaller, in OpenCL C 2.0 and later.
  bool allowsRaggedGroups() const {
    return MajorVersion >= 3 &&
           info<cl_bool>(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT);
  }

  template <typename T> T info(cl_device_info Query) const {
    T Value{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): handles are pointers.
    OCL_CALL(clGetDeviceInfo, Id, Query, sizeof Value, &Value, nullptr);
    return Value;
  }

  std::string text(cl_device_info Query) const;

  // These fail with the build log.
  OwnedProgram buildSource(std::string_view Source,
                           const std::string &Options) const;
  OwnedProgram buildSPIRV(std::string_view Module,
                          const std::string &Options) const;
  OwnedProgram buildBinary(std::string_view Binary) const;

private:
  OwnedProgram build(cl_program Program, const std::string &Options) const;

  cl_device_id Id = nullptr;
  OwnedContext Context;
  OwnedQueue Queue;
  std::string Description;
  unsigned MajorVersion = 0;
  /// Each name has a space on both sides.
  std::string Capabilities;
};

} // namespace utest

#endif
