// Kernel objects, their arguments and ND-ranges.

#include "Extension.h"

#include <random>

using namespace utest;

static cl_int launch(const Kernel &Source, size_t Global, size_t Local) {
  return clEnqueueNDRangeKernel(queue(), Source.get(), 1, nullptr, &Global,
                                &Local, NO_EVENTS);
}

/// Once with a kernel that the runtime may regroup, and once with one that sees
/// its groups. Repeating a kernel changes how its launches are shared out.
TEST(Launches, EveryWorkItemRunsOnce) {
  setenv("OCLC_THREADS", "4", /*replace=*/1);
  std::mt19937 Random(1);
  for (const char *Position :
       {"(get_global_id(D) - get_global_offset(D))",
        "(get_group_id(D) * get_enqueued_local_size(D) + get_local_id(D))"}) {
    Kernel Count = kernelOf(format(R"(
      size_t at(int D) { return %s; }
      kernel void k(global int *Runs) {
        size_t Row = at(2) * get_global_size(1) + at(1);
        Runs[Row * get_global_size(0) + at(0)] += 1;
      })",
                                   Position),
                            "-cl-std=CL3.0");
    for (int Round = 0; Round < 300; ++Round) {
      Range Items;
      size_t Dimensions = 1 + Round % 3;
      for (size_t Dim = 0; Dim < Dimensions; ++Dim) {
        constexpr size_t MaxSide[] = {50'000, 200, 30};
        Items.Global.push_back(1 + Random() % MaxSide[Dimensions - 1]);
        Items.Offset.push_back(Random() % 1000);
        if (Round % 2)
          Items.Local.push_back(1 + Random() % 16);
      }
      Buffer Runs = bufferOf(Ints(product(Items.Global) + 1));
      Count.run(Items, Runs);
      Ints Expected(product(Items.Global), 1);
      Expected.push_back(0);
      ASSERT_TRUE(Runs.read<int>() == Expected) << Items.str();
    }
  }
}

TEST(Launches, DefaultLocalSizeFillsTheVectorsAndTheThreads) {
  setenv("OCLC_THREADS", "4", /*replace=*/1);
  Kernel Reporter =
      kernelOf("kernel void k(global int *Out) {"
               "  if (get_global_id(0) == 0) *Out = get_local_size(0); }");
  auto Multiple =
      query<size_t>(clGetKernelWorkGroupInfo, Reporter.get(), device().id(),
                    CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE);
  for (size_t Global : {1024, 3 << 12, 1 << 20, 1000, 1009}) {
    Buffer Out = bufferOf({0});
    Reporter.run({{Global}}, Out);
    size_t Local = Out.read<int>()[0];
    EXPECT_EQ(Global % Local, 0U) << Global;
    EXPECT_GE(Global / Local, 4U) << Global;
    if (Global % Multiple == 0)
      EXPECT_EQ(Local % Multiple, 0U) << Global;
  }
}

TEST(Launches, GroupSizesAreChecked) {
  Kernel Uniform = kernelOf("kernel void k() {}");
  EXPECT_EQ(launch(Uniform, 4096, 4096), CL_SUCCESS);
  EXPECT_EQ(launch(Uniform, 0, 1), CL_SUCCESS);
  EXPECT_EQ(launch(Uniform, 10, 3), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(launch(Uniform, 10, 0), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(launch(Uniform, 8192, 8192), CL_INVALID_WORK_ITEM_SIZE);
  Kernel Fixed = kernelOf(
      "kernel __attribute__((reqd_work_group_size(4, 1, 1))) void k() {}");
  EXPECT_EQ(launch(Fixed, 8, 4), CL_SUCCESS);
  EXPECT_EQ(launch(Fixed, 8, 8), CL_INVALID_WORK_GROUP_SIZE);
}

TEST(Launches, ArgumentsAreChecked) {
  Kernel Mixed =
      kernelOf("kernel void k(global int *G, local int *L, long V) {}");
  cl_long Value = 0;
  cl_context NoBuffer = context();
  EXPECT_EQ(clSetKernelArg(Mixed.get(), 3, 8, &Value), CL_INVALID_ARG_INDEX);
  EXPECT_EQ(clSetKernelArg(Mixed.get(), 2, 4, &Value), CL_INVALID_ARG_SIZE);
  EXPECT_EQ(clSetKernelArg(Mixed.get(), 2, 8, nullptr), CL_INVALID_ARG_VALUE);
  EXPECT_EQ(clSetKernelArg(Mixed.get(), 1, 8, &Value), CL_INVALID_ARG_VALUE);
  EXPECT_EQ(clSetKernelArg(Mixed.get(), 0, 8, &NoBuffer),
            CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(launch(Mixed, 1, 1), CL_INVALID_KERNEL_ARGS);
}

TEST(Launches, ArgumentsAreDescribedOnRequest) {
  constexpr char Source[] =
      "kernel void k(global const uint4 *restrict Data) {}";
  EXPECT_EQ(clGetKernelArgInfo(kernelOf(Source).get(), 0, CL_KERNEL_ARG_NAME, 0,
                               nullptr, nullptr),
            CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
  Kernel Described = kernelOf(Source, "-cl-kernel-arg-info");
  auto Text = [&](cl_kernel_arg_info Name) {
    return queryString(clGetKernelArgInfo, Described.get(), 0, Name);
  };
  EXPECT_EQ(Text(CL_KERNEL_ARG_NAME), "Data");
  EXPECT_EQ(Text(CL_KERNEL_ARG_TYPE_NAME), "uint4*");
  EXPECT_EQ(query<cl_long>(clGetKernelArgInfo, Described.get(), 0,
                           CL_KERNEL_ARG_TYPE_QUALIFIER),
            CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT);
}

TEST(Launches, ArgumentsAreThoseAtTheTimeOfEnqueueing) {
  Kernel Append = kernelOf("kernel void k(global int *Out, int Digit) { *Out = "
                           "*Out * 10 + Digit; }");
  OwnedEvent Gate = createUserEvent();
  cl_event Wait = Gate.get();
  OCL_CALL(clEnqueueBarrierWithWaitList, queue(), 1, &Wait, nullptr);
  Buffer Out = bufferOf({0});
  for (int Digit : {1, 2, 3})
    Append.run({{1}}, Out, Digit);
  OCL_CALL(clSetUserEventStatus, Wait, CL_COMPLETE);
  EXPECT_EQ(Out.read<int>()[0], 123);
}

TEST(Launches, DenormalsAreFlushedOnlyOnRequest) {
  constexpr char Halving[] = "kernel void k(global float *A) { *A *= 0.5f; }";
  constexpr int LeastNormal = 1 << 23;
  for (bool Flushes : {true, false}) {
    Buffer Data = bufferOf({LeastNormal});
    kernelOf(Halving, Flushes ? "-cl-denorms-are-zero" : "").run({{1}}, Data);
    EXPECT_EQ(Data.read<int>()[0], Flushes ? 0 : LeastNormal / 2);
  }
}

TEST(Launches, TooMuchLocalMemoryIsRefused) {
  auto Limit = device().info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);
  Kernel Given = kernelOf("kernel void k(local int *L) { L[0] = 1; }");
  for (size_t Size : {Limit, Limit + 1, SIZE_MAX}) {
    Given.set(0, LocalBytes{Size});
    EXPECT_EQ(launch(Given, 1, 1),
              Size == Limit ? CL_SUCCESS : CL_OUT_OF_RESOURCES);
  }
  Kernel Declared = kernelOf("kernel void k() { volatile local int L[1 << 24]; "
                             "L[get_local_id(0)] = 1; }");
  EXPECT_EQ(launch(Declared, 1, 1), CL_OUT_OF_RESOURCES);
}

static constexpr char PrivateArray[] = R"(
  kernel void k(global int *Out) {
    int Own[COUNT];
    for (int I = 0; I < COUNT; ++I)
      Own[I] = I;
    barrier(CLK_GLOBAL_MEM_FENCE);
    Out[get_global_id(0)] = Own[Out[get_global_id(0)] + COUNT - 1];
  })";

TEST(Launches, PrivateMemoryMayExceedAThreadsStack) {
  Kernel Large = kernelOf(PrivateArray, "-DCOUNT=300000");
  Buffer Out = bufferOf(Ints(16, -1));
  Large.run({{16}, {16}}, Out);
  EXPECT_EQ(Out.read<int>(), Ints(16, 299998));
  EXPECT_EQ(launch(Large, 4096, 4096), CL_INVALID_WORK_GROUP_SIZE);
}

TEST(Launches, TooMuchPrivateMemoryIsRefused) {
  Kernel Huge = kernelOf(PrivateArray, "-DCOUNT=400000000");
  Buffer Out = bufferOf({0});
  Huge.set(0, Out);
  EXPECT_EQ(launch(Huge, 1, 1), CL_OUT_OF_RESOURCES);
}

TEST(Launches, EachListedSubGroupSizeCanBeRequired) {
  size_t Sizes[8] = {}, Bytes = 0;
  OCL_CALL(clGetDeviceInfo, device().id(), CL_DEVICE_SUB_GROUP_SIZES_INTEL,
           sizeof(Sizes), Sizes, &Bytes);
  EXPECT_GE(Bytes, 3 * sizeof(size_t));
  for (size_t Size : std::span(Sizes, Bytes / sizeof(size_t))) {
    Kernel Count = kernelOf(R"(
      __attribute__((intel_reqd_sub_group_size(SIZE)))
      kernel void k(global int *Out) {
        Out[get_global_id(0)] = sub_group_reduce_add(1);
      })",
                            "-DSIZE=" + std::to_string(Size));
    EXPECT_EQ(query<size_t>(clGetKernelSubGroupInfo, Count.get(), device().id(),
                            CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL, 0, nullptr),
              Size);
    Buffer Out = bufferOf(Ints(64));
    Count.run({{64}, {64}}, Out);
    EXPECT_EQ(Out.read<int>(), Ints(64, Size));
  }
}
