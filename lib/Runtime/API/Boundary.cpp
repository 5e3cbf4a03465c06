#include "Runtime/API/Boundary.h"

#include "Runtime/Core/Platform.h"

using namespace llvm;

namespace oclc::runtime {

Status Reply::reserve(size_t Size) const {
  if (Out && Capacity < Size)
    return refuse(CL_INVALID_VALUE,
                  "the answer to query {} needs {} bytes, but {} were given",
                  Hex{Name}, Size, Capacity);
  setIfWanted(SizeOut, Size);
  return {};
}

Status Reply::bytes(StringRef Bytes) const {
  Status Result = reserve(Bytes.size());
  if (Out && !Result)
    copy(Bytes, static_cast<char *>(Out));
  return Result;
}

Status Reply::devices(ArrayRef<Ref<Device>> Devices) const {
  SmallVector<cl_device_id> Handles;
  for (const Ref<Device> &Listed : Devices)
    Handles.push_back(Listed->handle());
  return list<cl_device_id>(Handles);
}

Status Reply::unknown() const {
  return refuse(CL_INVALID_VALUE, "the query {} is unknown", Hex{Name});
}

Status checkDevice(const Context &Owner, cl_device_id Handle) {
  Device *Target = Device::from(Handle);
  if (!Target)
    return Device::invalid(Handle);
  return require(Owner.has(*Target), Device::Invalid,
                 "the device {} is not in the context",
                 static_cast<void *>(Handle));
}

Status checkDevices(const Context &Owner, cl_uint Count,
                    const cl_device_id *Devices) {
  Status Result = checkList(Devices, Count, "devices");
  for (cl_uint I = 0; I < Count && !Result; ++I)
    Result = checkDevice(Owner, Devices[I]);
  return Result;
}

Status matchDeviceType(cl_device_type Types) {
  constexpr cl_device_type Known = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU |
                                   CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CUSTOM |
                                   CL_DEVICE_TYPE_ACCELERATOR;
  if (Types != CL_DEVICE_TYPE_ALL && (Types == 0 || (Types & ~Known)))
    return refuse(CL_INVALID_DEVICE_TYPE, "the device type {} is unknown",
                  Hex{Types});
  cl_device_type Own = Machine::get().Type;
  return require(
      Types & (CL_DEVICE_TYPE_DEFAULT | Own), CL_DEVICE_NOT_FOUND,
      "the device has the type {}, not {}; OCLC_DEVICE_TYPE changes it",
      Hex{Own}, Hex{Types});
}

Status checkCallback(bool HasCallback, const void *UserData) {
  return require(HasCallback || !UserData, CL_INVALID_VALUE,
                 "there is user data, but no callback");
}

Status checkRoom(const void *Out, cl_uint Capacity, const void *CountOut) {
  if (Out)
    return require(Capacity != 0, CL_INVALID_VALUE,
                   "the list to fill has room for 0 entries");
  return require(CountOut, CL_INVALID_VALUE,
                 "the list to fill and the place for its length are both null");
}

cl_platform_id orOurPlatform(cl_platform_id Handle) {
  return Handle ? Handle : Platform::get().handle();
}

} // namespace oclc::runtime
