// The values of --target.

#ifndef OCLC_DRIVER_TARGETS_H
#define OCLC_DRIVER_TARGETS_H

#include "Program/Device.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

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

/// Also takes Clang's names: a triple for Linux or for no system in particular,
/// and SPIR for SPIR-V. Gives null for an unknown name.
inline const Target *findTarget(llvm::StringRef Name) {
  auto [Architecture, System] = Name.split('-');
  for (llvm::StringRef Part : llvm::split(System, '-'))
    if (!llvm::is_contained({"", "unknown", "pc", "linux", "gnu", "nvidia",
                             "cuda", "nvcl", "amd", "amdhsa"},
                            Part))
      return nullptr;
  Architecture = llvm::StringSwitch<llvm::StringRef>(Architecture)
                     .Case("spir", "spirv32")
                     .Case("spir64", "spirv64")
                     .Default(Architecture);
  for (const Target &T : Targets)
    if (T.Name == Architecture)
      return &T;
  return nullptr;
}

} // namespace oclc

#endif
