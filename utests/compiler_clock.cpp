// cl_khr_kernel_clock.

#include "Framework/UTest.h"

using namespace utest;

static void testClock(Test &T) {
  constexpr size_t Items = 40;
  Buffer Out = T.output(ULong, 3 * Items);
  T.kernel().run({{Items}}, Out, T.output(UInt, Items));
  std::vector<cl_ulong> Times = Out.read<cl_ulong>();
  for (size_t I = 0; I < Times.size(); I += 3)
    OCL_ASSERT(Times[I] < Times[I + 1] && Times[I + 1] <= Times[I + 2]);
}

MAKE_UTESTS(clock) {
  for (std::string Scope : {"device", "work_group", "sub_group"})
    KernelSet({.File = "compiler_clock.cl",
               .Standard = OpenCLC3,
               .Needs = "__opencl_c_kernel_clock_scope_" + Scope,
               .RunsOnGPUs = false})
        .add("compiler_clock_read_" + Scope, "CLOCK_TEST", {Scope}, testClock);
}
