// cl_khr_command_buffer, with mutable dispatch.

#include "Extension.h"

using namespace utest;
using oclc::runtime::DispatchUpdate;

/// The last four arguments of a command without sync points or a handle.
#define NO_POINTS 0, nullptr, nullptr, nullptr

static constexpr char AddSource[] =
    "kernel void k(global int *A, int N) { A[get_global_id(0)] += N; }";

static cl_command_buffer_khr createCommands(cl_properties Flags = 0) {
  cl_properties List[] = {CL_COMMAND_BUFFER_FLAGS_KHR, Flags, 0};
  cl_command_queue Home = queue();
  return callExtension<cl_command_buffer_khr>("clCreateCommandBufferKHR", 1,
                                              &Home, List, nullptr);
}

static cl_mutable_command_khr
recordLaunch(cl_command_buffer_khr Commands, const Kernel &Source, size_t Size,
             const cl_properties *List = nullptr) {
  cl_mutable_command_khr Launch = nullptr;
  EXTENSION_CALL(clCommandNDRangeKernelKHR, Commands, nullptr, List,
                 Source.get(), 1, nullptr, &Size, nullptr, 0, nullptr, nullptr,
                 &Launch);
  return Launch;
}

static cl_int replay(cl_command_buffer_khr Commands, cl_event After = nullptr) {
  return callExtension("clEnqueueCommandBufferKHR", 0, nullptr, Commands,
                       bool(After), After ? &After : nullptr, nullptr);
}

static cl_int update(cl_command_buffer_khr Commands,
                     const std::vector<DispatchUpdate> &Changes) {
  std::vector<cl_uint> Types(Changes.size());
  std::vector<const void *> Pointers;
  Pointers.reserve(Changes.size());
  for (const DispatchUpdate &Change : Changes)
    Pointers.push_back(&Change);
  return callExtension("clUpdateMutableCommandsKHR", Commands, Types.size(),
                       Types.data(), Pointers.data());
}

static Kernel adder(const Buffer &Target, int Amount) {
  Kernel Add = kernelOf(AddSource);
  Add.set(0, Target);
  Add.set(1, Amount);
  return Add;
}

TEST(CommandBuffers, ReplayWhatWasRecordedInOrder) {
  Buffer A = bufferOf({0, 0, 0, 0}), B = bufferOf({1, 2, 3, 4});
  cl_command_buffer_khr Commands = createCommands();
  int Seven = 7;
  {
    Kernel Add = adder(B, 10);
    recordLaunch(Commands, Add, 4);
    Add.set(0, A);
    Add.set(1, 100);
    cl_sync_point_khr Copied = 0;
    EXTENSION_CALL(clCommandCopyBufferKHR, Commands, nullptr, nullptr, B.get(),
                   A.get(), 0, 0, 16, 0, nullptr, &Copied, nullptr);
    EXTENSION_CALL(clCommandBarrierWithWaitListKHR, Commands, nullptr, nullptr,
                   1, &Copied, nullptr, nullptr);
    EXTENSION_CALL(clCommandFillBufferKHR, Commands, nullptr, nullptr, A.get(),
                   &Seven, 4, 4, 4, NO_POINTS);
    recordLaunch(Commands, Add, 2);
  }
  Seven = 0;
  EXTENSION_CALL(clFinalizeCommandBufferKHR, Commands);
  EXPECT_EQ(B.read<int>(), (Ints{1, 2, 3, 4}));
  for (int I = 0; I < 3; ++I)
    EXPECT_EQ(replay(Commands), CL_SUCCESS);
  EXTENSION_CALL(clReleaseCommandBufferKHR, Commands);
  EXPECT_EQ(A.read<int>(), (Ints{131, 107, 33, 34}));
}

TEST(CommandBuffers, CountersAreMergedOnceForEachReplay) {
  Buffer Bins = bufferOf(Ints(4));
  Kernel Count = kernelOf(
      "kernel void k(global int *B) { atomic_inc(B + get_global_id(0) % 4); }");
  Count.set(0, Bins);
  cl_command_buffer_khr Commands = createCommands();
  recordLaunch(Commands, Count, 1 << 16);
  EXTENSION_CALL(clFinalizeCommandBufferKHR, Commands);
  for (int I = 0; I < 3; ++I)
    replay(Commands);
  EXPECT_EQ(Bins.read<int>(), Ints(4, 3 << 14));
}

TEST(CommandBuffers, CheckAsQueuesDo) {
  Buffer A = bufferOf({0, 0});
  cl_command_buffer_khr Commands = createCommands();
  auto Copy = [&](size_t To, cl_sync_point_khr *Point = nullptr) {
    return callExtension("clCommandCopyBufferKHR", Commands, nullptr, nullptr,
                         A.get(), A.get(), 0, To, 4, bool(Point), Point,
                         nullptr, nullptr);
  };
  EXPECT_EQ(Copy(8), CL_INVALID_VALUE);
  EXPECT_EQ(Copy(2), CL_MEM_COPY_OVERLAP);
  cl_sync_point_khr Unknown = 1;
  EXPECT_EQ(Copy(4, &Unknown), CL_INVALID_SYNC_POINT_WAIT_LIST_KHR);
  EXPECT_EQ(replay(Commands), CL_INVALID_OPERATION);
  EXTENSION_CALL(clFinalizeCommandBufferKHR, Commands);
  EXPECT_EQ(Copy(4), CL_INVALID_OPERATION);
  EXPECT_EQ(update(Commands, {}), CL_INVALID_OPERATION);
}

TEST(CommandBuffers, UpdatesDoNotReachAnEnqueuedReplay) {
  Buffer A = bufferOf({0, 0, 0});
  cl_command_buffer_khr Commands =
      createCommands(CL_COMMAND_BUFFER_MUTABLE_KHR);
  cl_mutable_command_khr Launch = recordLaunch(Commands, adder(A, 1), 1);
  EXTENSION_CALL(clFinalizeCommandBufferKHR, Commands);
  OwnedEvent Gate = createUserEvent();
  replay(Commands, Gate.get());
  int Amount = 10;
  size_t Offset = 1, Size = 2;
  cl_mutable_dispatch_arg_khr Argument{1, sizeof(Amount), &Amount};
  EXPECT_EQ(
      update(Commands,
             {{.Command = Launch, .ArgumentCount = 1, .Arguments = &Argument},
              {.Command = Launch, .Offset = &Offset, .Global = &Size}}),
      CL_SUCCESS);
  replay(Commands);
  OCL_CALL(clSetUserEventStatus, Gate.get(), CL_COMPLETE);
  EXPECT_EQ(A.read<int>(), (Ints{1, 10, 10}));
}

TEST(CommandBuffers, AFailedUpdateChangesNothing) {
  Buffer A = bufferOf({0, 0});
  cl_command_buffer_khr Commands =
      createCommands(CL_COMMAND_BUFFER_MUTABLE_KHR);
  cl_properties Fixed[] = {CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, 0, 0};
  cl_mutable_command_khr First = recordLaunch(Commands, adder(A, 1), 1),
                         Second = recordLaunch(Commands, adder(A, 2), 1, Fixed);
  EXTENSION_CALL(clFinalizeCommandBufferKHR, Commands);
  size_t Size = 2;
  EXPECT_EQ(update(Commands, {{.Command = First, .Global = &Size},
                              {.Command = Second, .Global = &Size}}),
            CL_INVALID_OPERATION);
  replay(Commands);
  EXPECT_EQ(A.read<int>(), (Ints{3, 0}));
}

TEST(CommandBuffers, ArgumentsMayComeAfterTheEnd) {
  Buffer A = bufferOf({0});
  cl_command_buffer_khr Commands =
      createCommands(CL_COMMAND_BUFFER_MUTABLE_KHR);
  cl_mutable_command_khr Launch =
      recordLaunch(Commands, kernelOf(AddSource), 1);
  EXTENSION_CALL(clFinalizeCommandBufferKHR, Commands);
  cl_mem Handle = A.get();
  int Amount = 5;
  for (cl_mutable_dispatch_arg_khr Argument :
       {cl_mutable_dispatch_arg_khr{0, sizeof(cl_mem), &Handle},
        {1, sizeof(Amount), &Amount}}) {
    EXPECT_EQ(replay(Commands), CL_INVALID_OPERATION);
    EXPECT_EQ(update(Commands, {{.Command = Launch,
                                 .ArgumentCount = 1,
                                 .Arguments = &Argument}}),
              CL_SUCCESS);
  }
  EXPECT_EQ(replay(Commands), CL_SUCCESS);
  EXPECT_EQ(A.read<int>(), Ints{5});
}
