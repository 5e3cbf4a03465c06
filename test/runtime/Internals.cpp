// What cannot be set up through the API: a container's limits, and the binaries
// of another release. The runtime is linked into this program.

#include "Fixture.h"
#include "Program/Features.h"
#include "Program/Serialization.h"
#include "Runtime/Core/Topology.h"
#include "System/Host.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/Host.h"

using namespace utest;
using namespace oclc::runtime;

static void
layOut(std::initializer_list<std::pair<std::filesystem::path, const char *>>
           Files) {
  for (const auto &[Path, Text] : Files) {
    std::filesystem::create_directories(Path.parent_path());
    writeFile(Path, Text);
  }
}

TEST(Containers, LimitsOfAnAncestorHoldInVersion2) {
  layOut({{"proc/self/cgroup", "0::/pod/job\n"},
          {"sys/fs/cgroup/pod/job/cpu.max", "max 100000\n"},
          {"sys/fs/cgroup/pod/job/memory.max", "max\n"}});
  EXPECT_EQ(host::usableProcessors("."), host::usableProcessors("nowhere"));
  EXPECT_EQ(host::usableMemory("."), host::usableMemory("nowhere"));
  layOut({{"sys/fs/cgroup/pod/cpu.max", "50000 100000\n"},
          {"sys/fs/cgroup/pod/memory.max", "1048576\n"}});
  EXPECT_EQ(host::usableProcessors("."), 1U);
  EXPECT_EQ(host::usableMemory("."), 1048576U);
}

/// The container has its own group mounted at the top.
TEST(Containers, LimitsHoldInVersion1) {
  layOut({{"proc/self/cgroup", "4:memory:/docker/a\n2:cpu,cpuacct:/docker/a\n"},
          {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n"},
          {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"},
          {"sys/fs/cgroup/memory/memory.limit_in_bytes", "1048576\n"}});
  EXPECT_EQ(host::usableProcessors("."), 1U);
  EXPECT_EQ(host::usableMemory("."), 1048576U);
}

TEST(Binaries, ThoseOfAnotherReleaseAreRebuilt) {
  const std::string Binary = binaryOf(device().buildSource(AnswerSource, ""));
  constexpr size_t MagicSize = 8, FormatVersionAt = 0, LaunchABIVersionAt = 4;
  for (size_t At : {FormatVersionAt, LaunchABIVersionAt}) {
    std::string Magic = Binary.substr(0, MagicSize);
    std::string Contents = oclc::unseal(Magic, Binary)->str();
    ++Contents[At];
    // What follows the bitcode may then be anything.
    Contents.resize(Contents.size() - 100);
    EXPECT_EQ(answerOf(device().buildBinary(oclc::seal(Magic, Contents))), 42);
  }
}

TEST(Topology, ProcessorsAreGroupedByWhatTheyShare) {
  for (int Processor = 0; Processor < 4; ++Processor) {
    std::filesystem::path Folder =
        format("sys/devices/system/cpu/cpu%d", Processor);
    layOut({{Folder / format("node%d/x", Processor / 2), ""},
            {Folder / "cache/index0/level", "1\n"},
            {Folder / "cache/index0/type", "Instruction\n"},
            {Folder / "cache/index1/level", "2\n"},
            {Folder / "cache/index1/size", "512K\n"},
            {Folder / "cache/index1/shared_cpu_list",
             Processor % 2 ? "1,3\n" : "0,2\n"}});
  }
  using Groups = std::vector<std::vector<unsigned>>;
  auto By = [](cl_device_affinity_domain Domain) {
    return host::groupByDomain({0, 1, 2, 3}, Domain, ".");
  };
  EXPECT_EQ(By(CL_DEVICE_AFFINITY_DOMAIN_NUMA), (Groups{{0, 1}, {2, 3}}));
  EXPECT_EQ(By(CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE), (Groups{{0, 2}, {1, 3}}));
  EXPECT_EQ(By(CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE), Groups());
  EXPECT_EQ(host::lastCacheSize(3, "."), 512U << 10);
}

TEST(Features, AreThoseThatLLVMDetects) {
  using namespace oclc;
  FeatureSet Expected = 0;
  for (const auto &[Name, IsPresent] : llvm::sys::getHostCPUFeatures())
    Expected |= IsPresent ? feature(Name) & X86Features : 0;
  EXPECT_EQ(hostFeatures(), Expected);

  unsetenv("OCLC_AVX512");
  const FeatureSet Versions[] = {feature("unknown"), feature("sse3"),
                                 feature("avx2"), feature("avx2"),
                                 feature("avx2") | feature("avx512f")};
  EXPECT_EQ(chooseVersion(Versions), Expected & feature("avx512f") ? 4U
                                     : Expected & feature("avx2")  ? 2U
                                                                   : 1U);
  EXPECT_EQ(chooseVersion({Versions, 1}), 1U);

  if (getenv("QEMU_CPU"))
    return;
  // Each run replaces the test's folder.
  std::filesystem::current_path("/");
  for (const char *Processor : {"qemu64", "Nehalem", "max", "max,-xsave"}) {
    setenv("QEMU_CPU", Processor, /*replace=*/1);
    runCommand({"qemu-x86_64", executablePath(),
                "--gtest_filter=Features.AreThoseThatLLVMDetects"},
               "");
  }
}
