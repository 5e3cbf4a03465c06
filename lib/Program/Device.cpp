#include "Program/Device.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace oclc::device {

/// Every feature that LLVM can detect, with whether this machine has it. Never
/// destroyed, as the runtime's threads may outlive the host's main().
static const StringMap<bool> &detectedFeatures() {
  static const auto *Detected = new StringMap<bool>(sys::getHostCPUFeatures());
  return *Detected;
}

const std::vector<std::string> &hostFeatures() {
  static const auto *Present = [] {
    auto *Names = new std::vector<std::string>;
    for (const auto &Feature : detectedFeatures())
      if (Feature.second)
        Names->push_back(Feature.first().str());
    sort(*Names);
    return Names;
  }();
  return *Present;
}

bool hostCanRun(const std::vector<std::string> &Required) {
  // What LLVM does not detect is a tuning hint or part of the baseline.
  return all_of(Required, [](const std::string &Name) {
    auto Found = detectedFeatures().find(Name);
    return Found == detectedFeatures().end() || Found->second;
  });
}

} // namespace oclc::device
