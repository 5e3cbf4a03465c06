#include "Runtime/Core/Topology.h"

#include "System/File.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <glob.h>
#include <sched.h>
#include <unistd.h>

using namespace llvm;

namespace oclc::runtime::host {

std::vector<unsigned> allowedProcessors() {
  std::vector<unsigned> Allowed;
  if (cpu_set_t Mask; sched_getaffinity(getpid(), sizeof(Mask), &Mask) == 0)
    for (unsigned Processor = 0; Processor < CPU_SETSIZE; ++Processor)
      if (CPU_ISSET(Processor, &Mask))
        Allowed.push_back(Processor);
  return Allowed;
}

static std::string readLine(const std::string &Path) {
  return StringRef(File::openToRead(Path).read()).trim().str();
}

/// The paths that match \p Pattern in the folder of \p Processor.
static std::vector<std::string> pathsOf(unsigned Processor, const char *Pattern,
                                        const std::string &Root) {
  std::string Whole =
      Root + "/sys/devices/system/cpu/cpu" + utostr(Processor) + Pattern;
  glob_t Found{};
  glob(Whole.c_str(), 0, nullptr, &Found);
  std::vector<std::string> Paths(Found.gl_pathv,
                                 Found.gl_pathv + Found.gl_pathc);
  globfree(&Found);
  return Paths;
}

/// The folder of the data cache at \p Level, or an empty string.
static std::string cacheOf(unsigned Processor, unsigned Level,
                           const std::string &Root) {
  for (const std::string &Folder : pathsOf(Processor, "/cache/index*", Root))
    if (readLine(Folder + "/level") == utostr(Level) &&
        readLine(Folder + "/type") != "Instruction")
      return Folder;
  return "";
}

static constexpr unsigned LastLevel = 4;

uint64_t lastCacheSize(unsigned Processor, const std::string &Root) {
  for (unsigned Level = LastLevel; Level > 0; --Level)
    if (std::string Folder = cacheOf(Processor, Level, Root); !Folder.empty())
      return strtoull(readLine(Folder + "/size").c_str(), nullptr, 10) << 10;
  return 0;
}

/// A text that is the same for all processors in a domain, and empty outside.
static std::string domainOf(unsigned Processor,
                            cl_device_affinity_domain Domain,
                            const std::string &Root) {
  if (Domain == CL_DEVICE_AFFINITY_DOMAIN_NUMA) {
    std::vector<std::string> Nodes = pathsOf(Processor, "/node[0-9]*", Root);
    return Nodes.empty() ? "" : Nodes[0].substr(Nodes[0].rfind('/'));
  }
  unsigned Level =
      LastLevel - countr_zero(Domain / CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE);
  std::string Folder = cacheOf(Processor, Level, Root);
  return Folder.empty() ? "" : readLine(Folder + "/shared_cpu_list");
}

std::vector<std::vector<unsigned>>
groupByDomain(ArrayRef<unsigned> Processors, cl_device_affinity_domain Domain,
              const std::string &Root) {
  std::vector<std::vector<unsigned>> Groups;
  StringMap<size_t> Indices;
  for (unsigned Processor : Processors) {
    std::string Name = domainOf(Processor, Domain, Root);
    if (Name.empty())
      return {};
    auto [Entry, IsNew] = Indices.try_emplace(Name, Groups.size());
    (IsNew ? Groups.emplace_back() : Groups[Entry->second])
        .push_back(Processor);
  }
  return Groups;
}

} // namespace oclc::runtime::host
