// What the platform and the device both say about themselves.

#ifndef OCLC_RUNTIME_API_IDENTITY_H
#define OCLC_RUNTIME_API_IDENTITY_H

#include "Program/Device.h"
#include "llvm/ADT/ArrayRef.h"

#include <CL/cl.h>

namespace oclc::runtime {

inline constexpr char VendorName[] = "oclc";
inline constexpr char ProfileName[] = "FULL_PROFILE";
inline constexpr char VersionText[] = "OpenCL 3.1 oclc " OCLC_VERSION;
inline constexpr cl_version NumericVersion = CL_MAKE_VERSION(3, 1, 0);

std::vector<cl_name_version>
withVersions(llvm::ArrayRef<device::NamedVersion> Table);

/// With one device, the platform's extensions are the device's.
std::vector<cl_name_version> extensionList();
std::string extensionNames();

std::string deviceName();

} // namespace oclc::runtime

#endif
