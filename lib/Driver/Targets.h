// The values of --target.

#ifndef OCLC_DRIVER_TARGETS_H
#define OCLC_DRIVER_TARGETS_H

#include "Program/Device.h"
#include "llvm/ADT/StringRef.h"

namespace oclc {

enum class TargetFamily { SPIRV, CPU, NVIDIA, AMD };

struct Target {
  llvm::StringLiteral Name;
  TargetFamily Family;
  unsigned PointerBits;
  /// Of the output, unless an option changes its form.
  llvm::StringLiteral Extension;
  /// Of the output of -S.
  llvm::StringLiteral AssemblyExtension;
  /// For CPUs alone.
  llvm::StringRef Architecture;
  /// If -mcpu names none.
  llvm::StringRef Processor;
};

/// The first is the default.
inline constexpr Target Targets[] = {
    {"spirv64", TargetFamily::SPIRV, 64, "spv", "spvasm"},
    {"spirv32", TargetFamily::SPIRV, 32, "spv", "spvasm"},
    {"native", TargetFamily::CPU, 64, "bin", "s", device::HostArchitecture,
     "native"},
    {"x86_64", TargetFamily::CPU, 64, "bin", "s", "x86_64", "x86-64"},
    {"aarch64", TargetFamily::CPU, 64, "bin", "s", "aarch64", "generic"},
    {"nvptx64", TargetFamily::NVIDIA, 64, "ptx", "ptx", "", "sm_70"},
    {"amdgcn", TargetFamily::AMD, 64, "hsaco", "s"},
};

/// Gives null for an unknown name.
inline const Target *findTarget(llvm::StringRef Name) {
  for (const Target &T : Targets)
    if (T.Name == Name)
      return &T;
  return nullptr;
}

} // namespace oclc

#endif
