// Optional features of OpenCL. Not every peer has each.

#include "Harness/Contest.h"
#include "Host/Error.h"
#include "Host/Kernel.h"
#include "Host/System.h"
#include "Sections/Sections.h"

#include <array>
#include <memory>

using namespace utest;

namespace bench {
namespace {

/// The kernels of features.cl, each of which adds to one counter.
class Counting {
public:
  Counting(const Device &Target, const char *Feature, const char *Standard)
      : Target(Target), Counter(Target, &Total, sizeof(Total)) {
    if (!Target.supports(Feature))
      fail("it has no %s", Feature);
    Program =
        Target.buildSource(readFile(OCLC_BENCH_KERNELS "/features.cl"),
                           format("-cl-std=%s -DUSES_%s", Standard, Feature));
  }

  Kernel kernel(const char *Name) const {
    Kernel New(Target, Program.get(), Name);
    New.set(0, Counter);
    return New;
  }

  /// \p Enqueue adds \p Amount, and its time is shared among \p Parts.
  static Trial trial(const std::shared_ptr<Counting> &Self, cl_uint Amount,
                     double Parts, const std::function<void()> &Enqueue) {
    return {[=] {
              double Start = now();
              Enqueue();
              OCL_CALL(clFinish, Self->Target.queue());
              Self->Total += Amount;
              return (now() - Start) / Parts;
            },
            [=] {
              cl_uint Counted = Self->Counter.read<cl_uint>()[0];
              if (Counted != Self->Total)
                fail("counted %u, not %u", Counted, Self->Total);
            }};
  }

private:
  const Device &Target;
  cl_uint Total = 0;
  Buffer Counter;
  OwnedProgram Program;
};

} // namespace

template <class T> static std::shared_ptr<T> share(T Value) {
  return std::make_shared<T>(std::move(Value));
}

/// A million packets go in, and come out.
static Case throughPipe(const char *Name, const char *Write, const char *Read) {
  return {Name, [=](const Device &Target, const Contender &) {
            constexpr cl_uint Packets = 1 << 20;
            auto All = share(Counting(Target, "__opencl_c_pipes", "CL3.0"));
            auto Pipe = share(OwnedMemory(OCL_CREATE(
                clCreatePipe, Target.context(), 0, 4, Packets, nullptr)));
            auto Ends =
                share(std::array{All->kernel(Write), All->kernel(Read)});
            return Counting::trial(All, Packets / 1024, 1, [=] {
              for (Kernel &End : *Ends) {
                End.set(1, Pipe->get());
                End.enqueue({{Packets}, {256}});
              }
            });
          }};
}

static Trial floatAtomics(const Device &Target, const Contender &) {
  constexpr cl_uint Items = 1 << 20, Bins = 1024;
  auto All = share(Counting(Target, "cl_ext_float_atomics", "CL3.0"));
  std::vector<float> Zeros(Bins);
  auto Sums = share(Buffer(Target, Zeros.data(), Bins * sizeof(float)));
  auto Steps = share(std::array{All->kernel("add"), All->kernel("collect")});
  for (Kernel &Step : *Steps)
    Step.set(1, *Sums);
  return Counting::trial(All, Items, 1, [Steps, Sums] {
    (*Steps)[0].enqueue({{Items}});
    (*Steps)[1].enqueue({{Bins}});
  });
}

/// The time for each of the \p Children of a launch of \p Items.
static Case family(const char *Name, const char *Parent, size_t Items,
                   cl_uint Children) {
  return {
      Name, [=](const Device &Target, const Contender &) {
        auto All =
            share(Counting(Target, "__opencl_c_device_enqueue", "CL3.0"));
        const cl_queue_properties List[] = {
            CL_QUEUE_PROPERTIES,
            CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT |
                CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
            0};
        auto Queue =
            share(OwnedQueue(OCL_CREATE(clCreateCommandQueueWithProperties,
                                        Target.context(), Target.id(), List)));
        auto First = share(All->kernel(Parent));
        First->set(1, Children);
        return Counting::trial(All, Children, Children, [First, Queue, Items] {
          First->enqueue({{Items}});
        });
      }};
}

/// Debian's headers declare an earlier version of command buffers.
template <class Result = cl_int, class... T>
static Result callExtension(const Device &Target, const char *Name,
                            T... Arguments) {
  return reinterpret_cast<Result (*)(T...)>(
      clGetExtensionFunctionAddressForPlatform(
          Target.info<cl_platform_id>(CL_DEVICE_PLATFORM), Name))(Arguments...);
}

/// The time for each launch in a command buffer, which lives as long as the
/// process.
static Trial replay(const Device &Target, const Contender &) {
  constexpr cl_uint Launches = 500;
  auto All = share(Counting(Target, "cl_khr_command_buffer", "CL1.2"));
  auto Step = share(All->kernel("count"));
  cl_command_queue Queue = Target.queue();
  void *Commands = callExtension<void *>(Target, "clCreateCommandBufferKHR", 1,
                                         &Queue, nullptr, nullptr);
  size_t Items = 64;
  for (cl_uint I = 0; I != Launches; ++I)
    checkStatus(callExtension(Target, "clCommandNDRangeKernelKHR", Commands,
                              nullptr, nullptr, Step->get(), 1, nullptr, &Items,
                              nullptr, 0, nullptr, nullptr, nullptr),
                "recording");
  checkStatus(callExtension(Target, "clFinalizeCommandBufferKHR", Commands),
              "finalising");
  return Counting::trial(All, Launches, Launches, [&Target, Commands, Step] {
    checkStatus(callExtension(Target, "clEnqueueCommandBufferKHR", 0, nullptr,
                              Commands, 0, nullptr, nullptr),
                "replaying");
  });
}

void featureSection(Session &Run) {
  Contenders Field = cpuContenders(Run.Given);
  compare(Run, "A million packets or additions", Milliseconds, Field,
          {throughPipe("features/pipe", "produce", "consume"),
           throughPipe("features/pipe_groups", "produce_in_groups",
                       "consume_in_groups"),
           {"features/float_atomics", floatAtomics}});
  compare(Run, "One small launch", Microseconds, Field,
          {family("features/children_wide", "fan_out", 500, 500),
           family("features/children_deep", "chain", 1, 100),
           {"features/replay", replay}});
}

} // namespace bench
