// --device: the devices of another machine, as `clinfo --json` describes them.

#ifndef OCLC_DRIVER_DEVICEFILE_H
#define OCLC_DRIVER_DEVICEFILE_H

#include "Backend/TargetDevice.h"
#include "Frontend/Extensions.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace oclc {

/// The devices that take SPIR-V. There is at least one, and all have the same
/// width of addresses.
llvm::Expected<std::vector<TargetDevice>> readDeviceFile(llvm::StringRef Path);

ExtensionSet sharedExtensions(llvm::ArrayRef<TargetDevice> Devices);

/// Fails where \p M passes a limit of \p Device, or calls a builtin that it
/// lacks.
llvm::Error checkForDevice(const llvm::Module &M, const TargetDevice &Device);

} // namespace oclc

#endif
