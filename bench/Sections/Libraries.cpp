// Kernels that other people's libraries generate. They run on the data of our
// workloads, and face the same checks.

#include "Harness/Contest.h"
#include "Harness/Execution.h"
#include "Host/Error.h"
#include "Sections/Sections.h"

#include <dlfcn.h>
#include <memory>

using namespace utest;

namespace bench {

/// Calls a C function that returns a status. The library is loaded only now, so
/// that the build does not need it and the driver has chosen the libstdc++.
template <typename... Types>
static void call(const char *Library, const char *Name, Types... Arguments) {
  void *Handle = dlopen(Library, RTLD_NOW);
  void *Function = Handle ? dlsym(Handle, Name) : nullptr;
  if (!Function)
    fail("%s", dlerror());
  if (int Status = reinterpret_cast<int (*)(Types...)>(Function)(Arguments...))
    fail("%s returned %d", Name, Status);
}

using Enqueuer = std::function<void()>;

static Case libraryCase(const Options &Given, const char *Name,
                        const char *Borrowed, double Scale,
                        Enqueuer (*Plan)(const Device &, const Execution &)) {
  auto Prepare = [=, &Given](const Device &Target, const Contender &) -> Trial {
    auto State = std::make_shared<Execution>(Target, findWorkload(Borrowed),
                                             Scale * Given.Scale);
    auto Measure = [&Target, Enqueue = Plan(Target, *State)] {
      double Start = now();
      Enqueue();
      OCL_CALL(clFinish, Target.queue());
      return now() - Start;
    };
    Measure();
    return {Measure, [State, &Given] { State->check(Given.Thorough); }};
  };
  return {Name, Prepare};
}

static Enqueuer planProduct(const Device &Target, const Execution &State) {
  constexpr int RowMajor = 101, NoTranspose = 111;
  size_t N = State.plan().Launches[0].Arguments[3].Bits, Zero = 0;
  return [=, &Target, &State] {
    cl_command_queue Queue = Target.queue();
    call("libclblast.so.1", "CLBlastSgemm", RowMajor, NoTranspose, NoTranspose,
         N, N, N, 1.f, State.memory(0), Zero, N, State.memory(1), Zero, N, 0.f,
         State.memory(2), Zero, N, &Queue, static_cast<cl_event *>(nullptr));
  };
}

static Enqueuer planTransform(const Device &Target, const Execution &State) {
  constexpr const char *Library = "libclFFT.so.2";
  constexpr int OneDimension = 1, OutOfPlace = 2, Forward = -1;
  constexpr void *None = nullptr;
  const Range &Pairs = State.plan().Launches[0].Global;
  size_t Plan, Length = 2 * Pairs[0];
  call(Library, "clfftSetup", None);
  call(Library, "clfftCreateDefaultPlan", &Plan, Target.context(), OneDimension,
       &Length);
  call(Library, "clfftSetPlanBatchSize", Plan, Pairs[1]);
  call(Library, "clfftSetPlanDistance", Plan, Length, Length);
  call(Library, "clfftSetResultLocation", Plan, OutOfPlace);
  return [=, &Target, &State] {
    cl_command_queue Queue = Target.queue();
    cl_mem In = State.memory(0),
           Out = State.memory(State.plan().Checks[0].Memory);
    call(Library, "clfftEnqueueTransform", Plan, Forward, 1u, &Queue, 0u, None,
         None, &In, &Out, None);
  };
}

void librarySection(Session &Run) {
  const Options &Given = Run.Given;
  const char *Product = "matrix/gemm_blocked";
  compare(
      Run, "Library calls", Milliseconds, cpuContenders(Given),
      {libraryCase(Given, "clblast/sgemm_small", Product, 0.05, planProduct),
       libraryCase(Given, "clblast/sgemm", Product, 1, planProduct),
       libraryCase(Given, "clfft/1024", "fft/global", 8, planTransform)});
}

} // namespace bench
