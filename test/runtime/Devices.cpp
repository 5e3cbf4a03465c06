// The platform, the device and contexts.

#include "Fixture.h"

#include <regex>

using namespace utest;

TEST(Devices, ClinfoPrintsNoError) {
  std::string Text = runCommand({"clinfo"}, "");
  // clinfo puts an error in angle brackets, in place of the value.
  EXPECT_EQ(Text.find('<'), std::string::npos) << Text;
  for (const char *Line :
       {"Platform Version +OpenCL 3.1 ",
        "Max work item sizes +4096x4096x4096\n", "Max work group size +4096\n",
        "size multiple \\(kernel\\) +[1-9]"})
    EXPECT_TRUE(std::regex_search(Text, std::regex(Line))) << Line;
}

TEST(Devices, CompilerDefinesEachListedFeature) {
  cl_name_version Features[64] = {};
  OCL_CALL(clGetDeviceInfo, device().id(), CL_DEVICE_OPENCL_C_FEATURES,
           sizeof(Features), Features, nullptr);
  std::string Source;
  for (const cl_name_version *Next = Features; *Next->name; ++Next)
    Source += format("_Static_assert(%s, \"\");\n", Next->name);
  EXPECT_NE(Source.find("__opencl_c_generic_address_space"), std::string::npos);
  EXPECT_EQ(answerOf(Source + AnswerSource, "-cl-std=CL3.0"), 42);
}

TEST(Devices, CompilerTakesEachListedVersion) {
  cl_name_version Versions[6] = {};
  OCL_CALL(clGetDeviceInfo, device().id(), CL_DEVICE_OPENCL_C_ALL_VERSIONS,
           sizeof(Versions), Versions, nullptr);
  Ints Answers;
  for (const cl_name_version &Listed : Versions)
    Answers.push_back(
        answerOf(AnswerSource,
                 format("-cl-std=CL%u.%u "
                        "-DANSWER=__OPENCL_C_VERSION__+__OPENCL_VERSION__*1000",
                        CL_VERSION_MAJOR(Listed.version),
                        CL_VERSION_MINOR(Listed.version))));
  EXPECT_EQ(Answers,
            (Ints{310'100, 310'110, 310'120, 310'200, 310'300, 310'310}));
}

TEST(Devices, EnvironmentSetsTheTypeThreadsAndMemory) {
  setenv("OCLC_MEMORY_SIZE", "100", /*replace=*/1);
  setenv("OCLC_DEVICE_TYPE", "GPU", /*replace=*/1);
  setenv("OCLC_THREADS", "5", /*replace=*/1);
  EXPECT_EQ(device().info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS), 5U);
  EXPECT_EQ(device().info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE), 100U << 20);
  auto Platform = device().info<cl_platform_id>(CL_DEVICE_PLATFORM);
  cl_device_id Found = nullptr;
  EXPECT_EQ(clGetDeviceIDs(Platform, CL_DEVICE_TYPE_CPU, 1, &Found, nullptr),
            CL_DEVICE_NOT_FOUND);
  OCL_CALL(clGetDeviceIDs, Platform, CL_DEVICE_TYPE_GPU, 1, &Found, nullptr);
  EXPECT_EQ(Found, device().id());
}

TEST(Devices, QueriesCheckTheirArguments) {
  char Small[2];
  EXPECT_EQ(clGetDeviceInfo(device().id(), CL_DEVICE_VERSION, sizeof(Small),
                            Small, nullptr),
            CL_INVALID_VALUE);
  EXPECT_EQ(clGetDeviceInfo(device().id(), CL_QUEUE_SIZE, 0, nullptr, nullptr),
            CL_INVALID_VALUE);
}

TEST(Devices, HandlesOfAnotherTypeAreRefused) {
  void *Wrong = device().id();
  EXPECT_EQ(clRetainDevice(reinterpret_cast<cl_device_id>(context())),
            CL_INVALID_DEVICE);
  EXPECT_EQ(clRetainContext(cl_context(Wrong)), CL_INVALID_CONTEXT);
  EXPECT_EQ(clFinish(cl_command_queue(Wrong)), CL_INVALID_COMMAND_QUEUE);
  EXPECT_EQ(clReleaseMemObject(cl_mem(Wrong)), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(clReleaseSampler(cl_sampler(Wrong)), CL_INVALID_SAMPLER);
  EXPECT_EQ(clReleaseProgram(cl_program(Wrong)), CL_INVALID_PROGRAM);
  EXPECT_EQ(clReleaseKernel(cl_kernel(Wrong)), CL_INVALID_KERNEL);
  EXPECT_EQ(clReleaseEvent(cl_event(Wrong)), CL_INVALID_EVENT);
}

TEST(Devices, ContextsKeepTheirObjectsApart) {
  Buffer Ours = bufferOf({1});
  Device Other("OCLC", 0);
  int Value;
  EXPECT_EQ(clEnqueueReadBuffer(Other.queue(), Ours.get(), CL_TRUE, 0,
                                sizeof(Value), &Value, NO_EVENTS),
            CL_INVALID_CONTEXT);
}

TEST(Devices, ContextLivesAsLongAsItsObjects) {
  cl_device_id Id = device().id();
  cl_context Own =
      OCL_CREATE(clCreateContext, nullptr, 1, &Id, nullptr, nullptr);
  bool Destroyed = false;
  OCL_CALL(
      clSetContextDestructorCallback, Own,
      [](cl_context, void *Flag) { *static_cast<bool *>(Flag) = true; },
      &Destroyed);
  cl_mem Last = OCL_CREATE(clCreateBuffer, Own, 0, 4, nullptr);
  OCL_CALL(clReleaseContext, Own);
  EXPECT_FALSE(Destroyed);
  OCL_CALL(clReleaseMemObject, Last);
  EXPECT_TRUE(Destroyed);
}
