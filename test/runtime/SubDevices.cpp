// Splitting the device, and running on its parts.

#include "Fixture.h"

#include <sched.h>
#include <set>

using namespace utest;

using Devices = std::vector<cl_device_id>;

static Devices split(cl_device_id Whole,
                     std::vector<cl_device_partition_property> List) {
  List.push_back(0);
  cl_uint Count = 0;
  OCL_CALL(clCreateSubDevices, Whole, List.data(), 0, nullptr, &Count);
  Devices Parts(Count);
  OCL_CALL(clCreateSubDevices, Whole, List.data(), Count, Parts.data(),
           nullptr);
  return Parts;
}

static Ints unitsOf(const Devices &Parts) {
  Ints Counts;
  for (cl_device_id Part : Parts)
    Counts.push_back(
        query<cl_uint>(clGetDeviceInfo, Part, CL_DEVICE_MAX_COMPUTE_UNITS));
  return Counts;
}

TEST(SubDevices, SplitEquallyAndByCounts) {
  setenv("OCLC_THREADS", "7", /*replace=*/1);
  EXPECT_EQ(unitsOf(split(device().id(), {CL_DEVICE_PARTITION_EQUALLY, 3})),
            (Ints{3, 3}));
  Devices Parts =
      split(device().id(), {CL_DEVICE_PARTITION_BY_COUNTS, 4, 1, 2, 0});
  EXPECT_EQ(unitsOf(Parts), (Ints{4, 1, 2}));
  Devices Halves = split(Parts[0], {CL_DEVICE_PARTITION_EQUALLY, 2});
  OCL_CALL(clReleaseDevice, Parts[0]);
  EXPECT_EQ(unitsOf({query<cl_device_id>(clGetDeviceInfo, Halves[1],
                                         CL_DEVICE_PARENT_DEVICE)}),
            Ints{4});

  auto Try = [](std::vector<cl_device_partition_property> List) {
    return clCreateSubDevices(device().id(), List.data(), 0, nullptr, nullptr);
  };
  EXPECT_EQ(Try({CL_DEVICE_PARTITION_EQUALLY, 7, 0}),
            CL_DEVICE_PARTITION_FAILED);
  EXPECT_EQ(Try({CL_DEVICE_PARTITION_EQUALLY, 0, 0}), CL_INVALID_VALUE);
  EXPECT_EQ(Try({CL_DEVICE_PARTITION_BY_COUNTS, 4, 4, 0, 0}),
            CL_INVALID_DEVICE_PARTITION_COUNT);
  EXPECT_EQ(Try({CL_DEVICE_PARTITION_BY_COUNTS, -1, 0, 0}),
            CL_INVALID_DEVICE_PARTITION_COUNT);
}

TEST(SubDevices, EachRunsOnItsOwnProcessor) {
  cpu_set_t Mask;
  sched_getaffinity(0, sizeof(Mask), &Mask);
  setenv("OCLC_THREADS", std::to_string(CPU_COUNT(&Mask)).c_str(),
         /*replace=*/1);
  std::set<int> Seen;
  std::vector<cl_device_partition_property> List(CPU_COUNT(&Mask) + 2, 1);
  List.front() = CL_DEVICE_PARTITION_BY_COUNTS;
  List.back() = CL_DEVICE_PARTITION_BY_COUNTS_LIST_END;
  for (cl_device_id Part : split(device().id(), List)) {
    OwnedQueue Own(OCL_CREATE(clCreateCommandQueue, context(), Part, 0));
    int Processor = -1, *Out = &Processor;
    auto Locate = [](void *Arguments) {
      cpu_set_t Allowed;
      sched_getaffinity(0, sizeof(Allowed), &Allowed);
      if (CPU_COUNT(&Allowed) == 1)
        **static_cast<int **>(Arguments) = sched_getcpu();
    };
    OCL_CALL(clEnqueueNativeKernel, Own.get(), Locate, &Out, sizeof(Out), 0,
             nullptr, nullptr, NO_EVENTS);
    OCL_CALL(clFinish, Own.get());
    EXPECT_TRUE(Processor >= 0 && Seen.insert(Processor).second) << Processor;
  }
  EXPECT_EQ(Seen.size(), size_t(CPU_COUNT(&Mask)));
}

TEST(SubDevices, ShareBuffersProgramsAndEvents) {
  setenv("OCLC_THREADS", "4", /*replace=*/1);
  Devices Parts = split(device().id(), {CL_DEVICE_PARTITION_EQUALLY, 2});
  cl_context Both =
      OCL_CREATE(clCreateContext, nullptr, 2, Parts.data(), nullptr, nullptr);
  EXPECT_REFUSED(CL_INVALID_DEVICE, clCreateCommandQueue, Both, device().id(),
                 0);
  const char *Text =
      "kernel void k(global int *A) { A[get_global_id(0)] += N; }";
  cl_program Program =
      OCL_CREATE(clCreateProgramWithSource, Both, 1, &Text, nullptr);
  auto BuildFor = [&](int Index, const char *Options) {
    return clBuildProgram(Program, 1, &Parts[Index], Options, nullptr, nullptr);
  };
  EXPECT_EQ(BuildFor(0, "-DN=1"), CL_SUCCESS);
  EXPECT_EQ(BuildFor(1, "-DN=2"), CL_INVALID_OPERATION);
  EXPECT_EQ(BuildFor(1, "-DN=1"), CL_SUCCESS);

  Ints Values(1 << 16);
  size_t Size = Values.size();
  cl_mem Data = OCL_CREATE(clCreateBuffer, Both, CL_MEM_USE_HOST_PTR,
                           Size * sizeof(int), Values.data());
  cl_kernel Add = OCL_CREATE(clCreateKernel, Program, "k");
  OCL_CALL(clSetKernelArg, Add, 0, sizeof(cl_mem), &Data);
  cl_command_queue Queues[] = {
      OCL_CREATE(clCreateCommandQueue, Both, Parts[0], 0),
      OCL_CREATE(clCreateCommandQueue, Both, Parts[1], 0)};
  cl_event Gate = OCL_CREATE(clCreateUserEvent, Both), Last = Gate;
  for (int I = 0; I < 50; ++I) {
    cl_event Before = Last;
    OCL_CALL(clEnqueueNDRangeKernel, Queues[I % 2], Add, 1, nullptr, &Size,
             nullptr, 1, &Before, &Last);
  }
  OCL_CALL(clSetUserEventStatus, Gate, CL_COMPLETE);
  OCL_CALL(clWaitForEvents, 1, &Last);
  EXPECT_EQ(Values, Ints(Size, 50));
}
