// Every failing call tells the context's callback why.

#include "Fixture.h"

#include <CL/cl_icd.h>
#include <regex>
#include <unistd.h>

using namespace utest;

namespace {

/// A context that keeps what its callback hears, with an object of each type.
class Reasons : public testing::Test {
protected:
  void SetUp() override {
    Id = device().id();
    auto Hear = [](const char *Text, const void *, size_t, void *Self) {
      static_cast<Reasons *>(Self)->Heard.emplace_back(Text);
    };
    Own = OCL_CREATE(clCreateContext, nullptr, 1, &Id, Hear, this);
    Queue = OCL_CREATE(clCreateCommandQueue, Own, Id, 0);
    Data = OCL_CREATE(clCreateBuffer, Own, 0, 256, nullptr);
    Sampler = OCL_CREATE(clCreateSampler, Own, CL_FALSE, CL_ADDRESS_NONE,
                         CL_FILTER_NEAREST);
    Event = OCL_CREATE(clCreateUserEvent, Own);
    Built = sourceProgram(
        "kernel void reduce(global int *in, local int *part, int n) {}");
    OCL_CALL(clBuildProgram, Built, 0, nullptr, "", nullptr, nullptr);
    Reduce = OCL_CREATE(clCreateKernel, Built, "reduce");
  }

  cl_program sourceProgram(const char *Text) {
    return OCL_CREATE(clCreateProgramWithSource, Own, 1, &Text, nullptr);
  }

  /// The one message since the last call.
  std::string heard() {
    std::vector<std::string> All = std::exchange(Heard, {});
    EXPECT_EQ(All.size(), 1U) << testing::PrintToString(All);
    return All.empty() ? "" : All[0];
  }

  template <class T> T validOrZero() {
    auto Objects =
        std::tie(Own, Queue, Data, Sampler, Event, Built, Reduce, Id);
    if constexpr (std::is_same_v<T, cl_int *>)
      return &Error;
    else if constexpr (std::is_pointer_v<T> && !requires { sizeof(*T()); } &&
                       !std::is_void_v<std::remove_pointer_t<T>> &&
                       !std::is_function_v<std::remove_pointer_t<T>>)
      return std::get<T &>(Objects);
    else
      return T();
  }

  /// Calls \p Function with a handle of the wrong type, and then with valid
  /// handles and zeros. Returns the number of failures.
  template <class Result, class Subject, class... Types>
  int walk(const std::string &Name, Result (*Function)(Subject, Types...)) {
    int Failures = 0;
    void *Wrong = std::is_same_v<Subject, cl_sampler>
                      ? static_cast<void *>(Data)
                      : Sampler;
    for (Subject First :
         {static_cast<Subject>(Wrong), validOrZero<Subject>()}) {
      Error = CL_SUCCESS;
      Result Returned = Function(First, validOrZero<Types>()...);
      if constexpr (std::is_same_v<Result, cl_int>)
        Error = Returned;
      if (Error == CL_SUCCESS) {
        EXPECT_NE(First, Wrong) << Name;
        EXPECT_TRUE(Heard.empty()) << Name;
        continue;
      }
      ++Failures;
      std::string Text = heard();
      EXPECT_TRUE(std::regex_match(
          Text, std::regex(Name + R"(: \S+ .{6,} \[CL_[A-Z_]+\])")))
          << Text;
    }
    return Failures;
  }

  std::vector<std::string> Heard;
  cl_int Error = CL_SUCCESS;
  cl_device_id Id;
  cl_context Own;
  cl_command_queue Queue;
  cl_mem Data;
  cl_sampler Sampler;
  cl_event Event;
  cl_program Built;
  cl_kernel Reduce;
};

} // namespace

TEST_F(Reasons, EveryEntryPointOfAContextGivesOne) {
  const cl_icd_dispatch &Table = **reinterpret_cast<cl_icd_dispatch **>(Own);
  int Failures = 0;
#define WALK(Name) Failures += walk(#Name, Table.Name)
  WALK(clRetainContext);
  WALK(clReleaseContext);
  WALK(clGetContextInfo);
  WALK(clCreateCommandQueue);
  WALK(clRetainCommandQueue);
  WALK(clReleaseCommandQueue);
  WALK(clGetCommandQueueInfo);
  WALK(clSetCommandQueueProperty);
  WALK(clCreateBuffer);
  WALK(clCreateImage2D);
  WALK(clCreateImage3D);
  WALK(clRetainMemObject);
  WALK(clReleaseMemObject);
  WALK(clGetSupportedImageFormats);
  WALK(clGetMemObjectInfo);
  WALK(clGetImageInfo);
  WALK(clCreateSampler);
  WALK(clRetainSampler);
  WALK(clReleaseSampler);
  WALK(clGetSamplerInfo);
  WALK(clCreateProgramWithSource);
  WALK(clCreateProgramWithBinary);
  WALK(clRetainProgram);
  WALK(clReleaseProgram);
  WALK(clBuildProgram);
  WALK(clGetProgramInfo);
  WALK(clGetProgramBuildInfo);
  WALK(clCreateKernel);
  WALK(clCreateKernelsInProgram);
  WALK(clRetainKernel);
  WALK(clReleaseKernel);
  WALK(clSetKernelArg);
  WALK(clGetKernelInfo);
  WALK(clGetKernelWorkGroupInfo);
  WALK(clGetEventInfo);
  WALK(clRetainEvent);
  WALK(clReleaseEvent);
  WALK(clGetEventProfilingInfo);
  WALK(clFlush);
  WALK(clFinish);
  WALK(clEnqueueReadBuffer);
  WALK(clEnqueueWriteBuffer);
  WALK(clEnqueueCopyBuffer);
  WALK(clEnqueueReadImage);
  WALK(clEnqueueWriteImage);
  WALK(clEnqueueCopyImage);
  WALK(clEnqueueCopyImageToBuffer);
  WALK(clEnqueueCopyBufferToImage);
  WALK(clEnqueueMapBuffer);
  WALK(clEnqueueMapImage);
  WALK(clEnqueueUnmapMemObject);
  WALK(clEnqueueNDRangeKernel);
  WALK(clEnqueueTask);
  WALK(clEnqueueNativeKernel);
  WALK(clEnqueueMarker);
  WALK(clEnqueueWaitForEvents);
  WALK(clEnqueueBarrier);
  WALK(clSetEventCallback);
  WALK(clCreateSubBuffer);
  WALK(clSetMemObjectDestructorCallback);
  WALK(clCreateUserEvent);
  WALK(clSetUserEventStatus);
  WALK(clEnqueueReadBufferRect);
  WALK(clEnqueueWriteBufferRect);
  WALK(clEnqueueCopyBufferRect);
  WALK(clCreateImage);
  WALK(clCreateProgramWithBuiltInKernels);
  WALK(clCompileProgram);
  WALK(clLinkProgram);
  WALK(clGetKernelArgInfo);
  WALK(clEnqueueFillBuffer);
  WALK(clEnqueueFillImage);
  WALK(clEnqueueMigrateMemObjects);
  WALK(clEnqueueMarkerWithWaitList);
  WALK(clEnqueueBarrierWithWaitList);
  WALK(clCreateCommandQueueWithProperties);
  WALK(clCreatePipe);
  WALK(clGetPipeInfo);
  WALK(clEnqueueSVMFree);
  WALK(clEnqueueSVMMemcpy);
  WALK(clEnqueueSVMMemFill);
  WALK(clEnqueueSVMMap);
  WALK(clEnqueueSVMUnmap);
  WALK(clCreateSamplerWithProperties);
  WALK(clSetKernelArgSVMPointer);
  WALK(clSetKernelExecInfo);
  WALK(clCloneKernel);
  WALK(clCreateProgramWithIL);
  WALK(clEnqueueSVMMigrateMem);
  WALK(clGetKernelSubGroupInfo);
  WALK(clSetDefaultDeviceCommandQueue);
  WALK(clSetProgramReleaseCallback);
  WALK(clSetProgramSpecializationConstant);
  WALK(clCreateBufferWithProperties);
  WALK(clCreateImageWithProperties);
  WALK(clSetContextDestructorCallback);
#undef WALK
  EXPECT_GT(Failures, 150);
}

TEST_F(Reasons, ArgumentsAreNamed) {
  cl_long Wide = 0;
  EXPECT_EQ(clSetKernelArg(Reduce, 2, sizeof(Wide), &Wide),
            CL_INVALID_ARG_SIZE);
  EXPECT_EQ(heard(), "clSetKernelArg: argument 2 of 'reduce' (int n) needs 4 "
                     "bytes, but 8 were given [CL_INVALID_ARG_SIZE]");
  clSetKernelArg(Reduce, 0, sizeof(cl_mem), &Sampler);
  EXPECT_TRUE(heard().ends_with(
      "is a handle of the type 'sampler' [CL_INVALID_MEM_OBJECT]"));
  Buffer Foreign = bufferOf({1});
  cl_mem Handle = Foreign.get();
  clSetKernelArg(Reduce, 0, sizeof(cl_mem), &Handle);
  EXPECT_EQ(heard(),
            "clSetKernelArg: the memory object for argument 0 of 'reduce' "
            "(int* in) is of another context [CL_INVALID_CONTEXT]");
  OCL_CALL(clSetKernelArg, Reduce, 0, sizeof(cl_mem), &Data);
  clEnqueueTask(Queue, Reduce, NO_EVENTS);
  EXPECT_EQ(heard(), "clEnqueueTask: argument 1 of 'reduce' (int* part) has "
                     "not been set [CL_INVALID_KERNEL_ARGS]");
}

TEST_F(Reasons, NumbersAreGiven) {
  auto Says = [&](const char *Part) {
    std::string Text = heard();
    EXPECT_NE(Text.find(Part), std::string::npos) << Text;
  };
  char Bytes[256];
  clEnqueueReadBuffer(Queue, Data, CL_TRUE, 200, 100, Bytes, NO_EVENTS);
  Says("100 bytes at offset 200 do not fit a buffer of 256");
  clEnqueueCopyBuffer(Queue, Data, Data, 0, 8, 16, NO_EVENTS);
  Says("8 bytes apart, and 16 are copied");
  size_t Global = 100, Local = 16;
  clEnqueueNDRangeKernel(Queue, Reduce, 1, nullptr, &Global, &Local, NO_EVENTS);
  Says("the local size 16 does not divide the global size 100");
  clGetKernelInfo(Reduce, CL_KERNEL_FUNCTION_NAME, 3, Bytes, nullptr);
  Says("needs 7 bytes, but 3 were given");
  clCreateKernel(Built, "redcue", nullptr);
  Says("no kernel 'redcue', only 'reduce'");
  clBuildProgram(sourceProgram("\nint f() { return y; }"), 0, nullptr, "",
                 nullptr, nullptr);
  Says(":2:18: error: use of undeclared identifier 'y'");
  EXPECT_EQ(clSVMAlloc(Own, 0, 64, 24), nullptr);
  Says("the alignment 24");
  OCL_CALL(clSetUserEventStatus, Event, -77);
  clWaitForEvents(1, &Event);
  Says("event 0 of the list ended with the status -77");
}

TEST_F(Reasons, AContextThatIsRefusedHearsWhy) {
  auto Hear = [](const char *Text, const void *, size_t, void *Out) {
    *static_cast<std::string *>(Out) = Text;
  };
  std::string Text;
  cl_context_properties List[] = {0x4242, 1, 0};
  EXPECT_REFUSED(CL_INVALID_PROPERTY, clCreateContext, List, 1, &Id, Hear,
                 &Text);
  EXPECT_EQ(
      Text,
      "clCreateContext: the property 0x4242 is unknown [CL_INVALID_PROPERTY]");
}

TEST(Log, IsSilentByDefault) {
  testing::internal::CaptureStderr();
  EXPECT_REFUSED(CL_INVALID_BUFFER_SIZE, clCreateBuffer, context(), 0, 0,
                 nullptr);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Log, HasReasonsAndThenObjectsThatAreLeft) {
  auto Run = [](const char *Level) {
    setenv("OCLC_LOG", Level, /*replace=*/1);
    clGetDeviceInfo(device().id(), 0x7777, 0, nullptr, nullptr);
    for (int I = 0; I < 3; ++I)
      if (cl_mem New = clCreateBuffer(context(), 0, 4, nullptr, nullptr);
          I == 0)
        clReleaseMemObject(New);
    exit(0);
  };
  EXPECT_EXIT(Run("1"), testing::ExitedWithCode(0),
              "^oclc: clGetDeviceInfo: the query 0x7777 is unknown "
              ".CL_INVALID_VALUE.\n$");
  EXPECT_EXIT(
      Run("2"), testing::ExitedWithCode(0),
      "never released: 1 command queue\n.*never released: 2 memory objects\n$");
}

TEST(Log, ACommandThatIsStillEndingIsNoLeak) {
  auto Run = [] {
    setenv("OCLC_LOG", "2", /*replace=*/1);
    cl_event Start = clCreateUserEvent(context(), nullptr), Marker = nullptr;
    clEnqueueMarkerWithWaitList(queue(), 1, &Start, &Marker);
    // Its worker holds the event for as long as this takes.
    clSetEventCallback(
        Marker, CL_COMPLETE, [](cl_event, cl_int, void *) { usleep(50'000); },
        nullptr);
    clSetUserEventStatus(Start, CL_COMPLETE);
    for (cl_int Status = CL_QUEUED; Status != CL_COMPLETE;)
      clGetEventInfo(Marker, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(Status),
                     &Status, nullptr);
    clReleaseEvent(Start);
    clReleaseEvent(Marker);
    exit(0);
  };
  EXPECT_EXIT(Run(), testing::ExitedWithCode(0),
              "never released: 1 command queue\n$");
}
