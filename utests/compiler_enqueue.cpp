// Device-side enqueue.

#include "Framework/UTest.h"

using namespace utest;

static void expectOutput(Test &T, const std::vector<cl_int> &Expected) {
  const cl_queue_properties Properties[] = {
      CL_QUEUE_PROPERTIES,
      CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT |
          CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE,
      0};
  OwnedQueue OnDevice(OCL_CREATE(clCreateCommandQueueWithProperties,
                                 T.device().context(), T.device().id(),
                                 Properties));
  Buffer Out = T.buffer(std::vector<cl_int>(16));
  T.kernel().run({{1}}, Out, OnDevice.get());
  std::vector<cl_int> Actual = Out.read<cl_int>();
  for (size_t I = 0; I < Expected.size(); ++I)
    OCL_ASSERT_EQUAL(Actual[I], Expected[I], "out[%zu]", I);
}

static void addTests(const std::string &Prefix, const char *File,
                     const char *Standard) {
  const Program *Kernels =
      addProgram({.File = File,
                  .Standard = Standard,
                  .Needs = "__opencl_c_device_enqueue __opencl_c_subgroups",
                  .RunsOnGPUs = false});
  auto Add = [&](const std::string &Name, const std::vector<cl_int> &Expected) {
    addTest(Prefix + Name, Kernels,
            [Expected](Test &T) { expectOutput(T, Expected); });
  };
  Add("kernel", {143, 144, 0});
  Add("kernel_local", {13, 22, 31, 0});
  Add("ndrange", {1142, 2263, 3384, 2042, 3063, 2011, 3011});
  Add("events", {123, 1, 0, 0});
  Add("profiling", {1, 1});
  Add("queries", {1, 1, 1, 1});
  Add("nested", {63});
}

MAKE_UTESTS(enqueue) {
  addTests("compiler_enqueue_", "compiler_enqueue.cl", OpenCLC3);
  addTests("cxx_enqueue_", "cxx/enqueue.clcpp", OpenCLCXX);
}
