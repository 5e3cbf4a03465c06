// Building large programs: those of Debian's darktable and hashcat-data, and
// one kernel in growing sizes, which shows whether the time is linear.

#include "Harness/Contest.h"
#include "Host/Error.h"
#include "Host/System.h"
#include "Sections/Sections.h"

using namespace utest;

namespace bench {

using SourceMaker = std::function<std::string()>;

/// Asking for the binary makes a driver generate the code that it would
/// otherwise leave until the first launch.
static Case buildCase(const std::string &Name, const SourceMaker &MakeSource,
                      const std::string &BuildOptions) {
  auto Prepare = [=](const Device &Target, const Contender &) -> Trial {
    return {
        [&Target, BuildOptions, Source = MakeSource(), Builds = 0]() mutable {
          double Start = now();
          OwnedProgram Program = Target.buildSource(
              Source, format("-w -DBUILD_NUMBER=%d ", ++Builds) + BuildOptions);
          size_t Bytes = 0, Kernels = 0;
          OCL_CALL(clGetProgramInfo, Program.get(), CL_PROGRAM_BINARY_SIZES,
                   sizeof Bytes, &Bytes, nullptr);
          double Seconds = now() - Start;
          OCL_CALL(clGetProgramInfo, Program.get(), CL_PROGRAM_NUM_KERNELS,
                   sizeof Kernels, &Kernels, nullptr);
          if (!Bytes || !Kernels)
            fail("the program is empty");
          return Seconds;
        }};
  };
  return {Name, Prepare, /*IsSlow=*/true};
}

static Case darktableCase(const std::string &File) {
  std::string Folder = std::string(DarktableKernels) + "/";
  return buildCase(
      "darktable/" + File, [=] { return readFile(Folder + File + ".cl"); },
      "-cl-fast-relaxed-math -I" + Folder);
}

std::string hashcatOptions(int Mode, int Attack) {
  return format(
      "-DKERNEL_STATIC -DINCLUDE_PATH=%s -DLOCAL_MEM_TYPE=2 "
      "-DVENDOR_ID=8 -DDEVICE_TYPE=2 -DVECT_SIZE=1 -DDGST_R0=0 "
      "-DDGST_R1=3 -DDGST_R2=2 -DDGST_R3=1 -DDGST_ELEM=8 -DKERN_TYPE=%d "
      "-DATTACK_EXEC=11 -DATTACK_KERN=%d -DATTACK_MODE=%d",
      HashcatKernels, Mode, Attack, Attack);
}

static Case hashcatCase(const std::string &Hash, int Mode) {
  auto MakeSource = [=] {
    return "#define XM2S(x) #x\n#define M2S(x) XM2S(x)\n" +
           readFile(format("%s/m%05d_a0-pure.cl", HashcatKernels, Mode));
  };
  return buildCase("hashcat/" + Hash, MakeSource, hashcatOptions(Mode, 0));
}

/// Each step has arithmetic, a gather and a divergent branch, and each tenth a
/// barrier.
static Case growingCase(int Steps) {
  auto MakeSource = [=] {
    std::string Source =
        "kernel void grown(global uint *data, local uint *tile) "
        "{\nuint id = get_local_id(0), x = data[id];\n";
    for (int Step = 1; Step <= Steps; ++Step) {
      Source += format("x = rotate(x, %du) * 31 + data[x >> 20];\n"
                       "if (x %% %d == 0) tile[id] += x;\n",
                       Step % 31 + 1, Step + 2);
      if (Step % 10 == 0)
        Source += "barrier(CLK_LOCAL_MEM_FENCE);\n";
    }
    return Source + "data[4096 + id] = x + tile[id];\n}\n";
  };
  return buildCase(format("steps/%d", Steps), MakeSource, "");
}

void largeBuildSection(Session &Run) {
  compare(Run, "Building a large program, caches off", Milliseconds,
          cpuContenders(Run.Given),
          {growingCase(30), growingCase(120), growingCase(480),
           darktableCase("basic"), hashcatCase("md5", 0),
           hashcatCase("sha256", 1400)});
}

} // namespace bench
