// Pipes and queues on the device. utests/ has the builtins.

#include "Fixture.h"

using namespace utest;

static constexpr cl_command_queue_properties DefaultOnDevice =
    CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT |
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;

static OwnedQueue createDeviceQueue(cl_command_queue_properties Flags) {
  const cl_queue_properties List[] = {CL_QUEUE_PROPERTIES, Flags, 0};
  return OwnedQueue(OCL_CREATE(clCreateCommandQueueWithProperties, context(),
                               device().id(), List));
}

TEST(Pipes, AreNoBuffers) {
  EXPECT_REFUSED(CL_INVALID_PIPE_SIZE, clCreatePipe, context(), 0, 0, 1,
                 nullptr);
  EXPECT_REFUSED(CL_INVALID_VALUE, clCreatePipe, context(), CL_MEM_READ_ONLY, 4,
                 1, nullptr);
  OwnedMemory Pipe(OCL_CREATE(clCreatePipe, context(), 0, 4, 10, nullptr));
  EXPECT_EQ(query<cl_uint>(clGetPipeInfo, Pipe.get(), CL_PIPE_MAX_PACKETS),
            10U);
  int Value;
  EXPECT_EQ(clEnqueueReadBuffer(queue(), Pipe.get(), CL_TRUE, 0, sizeof(Value),
                                &Value, NO_EVENTS),
            CL_INVALID_MEM_OBJECT);
  Kernel K = kernelOf("kernel void k(read_only pipe int p, global int *a) {}",
                      "-cl-std=CL2.0 -cl-kernel-arg-info");
  Buffer Plain = bufferOf({0});
  cl_mem Swapped[] = {Plain.get(), Pipe.get()};
  for (cl_uint I : {0, 1})
    EXPECT_EQ(clSetKernelArg(K.get(), I, sizeof(cl_mem), &Swapped[I]),
              CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(query<cl_kernel_arg_type_qualifier>(clGetKernelArgInfo, K.get(), 0,
                                                CL_KERNEL_ARG_TYPE_QUALIFIER),
            CL_KERNEL_ARG_TYPE_PIPE);
}

TEST(Pipes, LoseNothingBetweenThreads) {
  constexpr size_t Count = 100'000;
  OwnedMemory Pipe(OCL_CREATE(clCreatePipe, context(), 0, 4, Count, nullptr));
  kernelOf("kernel void k(write_only pipe int p) {"
           "  int i = get_global_id(0); write_pipe(p, &i); }",
           "-cl-std=CL2.0")
      .run({{Count}}, Pipe.get());
  Buffer Seen = bufferOf(Ints(Count));
  kernelOf("kernel void k(read_only pipe int p, global int *seen) {"
           "  int i; if (!read_pipe(p, &i)) atomic_inc(seen + i); }",
           "-cl-std=CL2.0")
      .run({{2 * Count}}, Pipe.get(), Seen);
  EXPECT_TRUE(Seen.read<int>() == Ints(Count, 1));
}

TEST(DeviceQueues, OneIsTheDefaultAndNoneTakesHostCommands) {
  auto Default = [] {
    return query<cl_command_queue>(clGetCommandQueueInfo, queue(),
                                   CL_QUEUE_DEVICE_DEFAULT);
  };
  EXPECT_EQ(Default(), nullptr);
  OwnedQueue First = createDeviceQueue(DefaultOnDevice);
  EXPECT_EQ(createDeviceQueue(DefaultOnDevice).get(), First.get());
  OwnedQueue Second =
      createDeviceQueue(DefaultOnDevice & ~CL_QUEUE_ON_DEVICE_DEFAULT);
  OCL_CALL(clSetDefaultDeviceCommandQueue, context(), device().id(),
           Second.get());
  EXPECT_EQ(Default(), Second.get());
  EXPECT_EQ(clSetDefaultDeviceCommandQueue(context(), device().id(), queue()),
            CL_INVALID_COMMAND_QUEUE);
  EXPECT_EQ(clEnqueueMarkerWithWaitList(First.get(), NO_EVENTS),
            CL_INVALID_COMMAND_QUEUE);
}

#define ENQUEUE                                                                \
  "enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, "

TEST(DeviceQueues, OnlyADebugBuildLearnsWhyAnEnqueueFailed) {
  const char *Source =
      "kernel void k(global int *a) { *a = " ENQUEUE "ndrange_1D(1), ^{}); }";
  EXPECT_EQ(answerOf(Source, "-cl-std=CL2.0"), -101);
  EXPECT_EQ(answerOf(Source, "-cl-std=CL2.0 -g"), -102);
}

TEST(DeviceQueues, FamiliesMayBeDeepOrWide) {
  OwnedQueue OnDevice = createDeviceQueue(DefaultOnDevice);
  EXPECT_EQ(answerOf("void step(global int *a) {"
                     "  if (++*a < 100000) " ENQUEUE
                     "ndrange_1D(1), ^{ step(a); }); }"
                     "kernel void k(global int *a) { *a = 0; step(a); }",
                     "-cl-std=CL2.0"),
            100'000);
  Buffer Sum = bufferOf({0});
  kernelOf("kernel void k(global int *a) {" ENQUEUE
           "ndrange_1D(3), ^{ atomic_inc(a); }); }",
           "-cl-std=CL2.0")
      .run({{20'000}}, Sum);
  EXPECT_EQ(Sum.read<int>(), Ints{60'000});
}

TEST(DeviceQueues, AFailedChildFailsTheLaunch) {
  OwnedQueue OnDevice = createDeviceQueue(DefaultOnDevice);
  Buffer Out = bufferOf({0});
  kernelOf("kernel void k(global int *a) {"
           "  clk_event_t gate = create_user_event();" ENQUEUE
           "ndrange_1D(1), 1, &gate, 0, ^{ *a = 1; });"
           "  set_user_event_status(gate, -1);"
           "  release_event(gate); }",
           "-cl-std=CL2.0")
      .run({{1}}, Out);
  EXPECT_NE(clFinish(queue()), CL_SUCCESS);
  EXPECT_EQ(Out.read<int>(), Ints{0});
}
