// The order of commands, and events.

#include "Fixture.h"

using namespace utest;

/// Enqueues \p Body as a native kernel.
static OwnedEvent enqueueCall(cl_command_queue Target,
                              std::function<void()> Body,
                              std::vector<cl_event> WaitList = {}) {
  using Function = std::function<void()>;
  auto *Kept = new Function(std::move(Body));
  auto Call = [](void *Block) {
    std::unique_ptr<Function> Own(*static_cast<Function **>(Block));
    (*Own)();
  };
  cl_event Event;
  OCL_CALL(clEnqueueNativeKernel, Target, Call, &Kept, sizeof(void *), 0,
           nullptr, nullptr, WaitList.size(),
           WaitList.empty() ? nullptr : WaitList.data(), &Event);
  return OwnedEvent(Event);
}

static cl_int waitFor(const OwnedEvent &Event) {
  cl_event Handle = Event.get();
  return clWaitForEvents(1, &Handle);
}

static void complete(const OwnedEvent &Gate, cl_int Status = CL_COMPLETE) {
  OCL_CALL(clSetUserEventStatus, Gate.get(), Status);
}

TEST(Queues, InOrderCommandsWaitForABlockedOne) {
  OwnedEvent Gate = createUserEvent();
  Ints Order;
  enqueueCall(queue(), [&] { Order.push_back(0); }, {Gate.get()});
  for (int I = 1; I < 100; ++I)
    enqueueCall(queue(), [&, I] { Order.push_back(I); });
  EXPECT_TRUE(Order.empty());
  complete(Gate);
  OCL_CALL(clFinish, queue());
  EXPECT_EQ(Order, sequence(100));
}

TEST(Queues, OutOfOrderCommandsOvertakeAMarkerButNoBarrier) {
  OwnedQueue Free = createQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  OwnedEvent Gate = createUserEvent();
  Ints Order;
  enqueueCall(Free.get(), [&] { Order.push_back(1); }, {Gate.get()});
  cl_event Marker;
  OCL_CALL(clEnqueueMarkerWithWaitList, Free.get(), 0, nullptr, &Marker);
  waitFor(enqueueCall(Free.get(), [&] { Order.push_back(0); }));
  OCL_CALL(clEnqueueBarrierWithWaitList, Free.get(), NO_EVENTS);
  OwnedEvent Last = enqueueCall(Free.get(), [&] { Order.push_back(2); });
  EXPECT_GT(statusOf(Marker), CL_RUNNING);
  EXPECT_GT(statusOf(Last.get()), CL_RUNNING);
  complete(Gate);
  OCL_CALL(clFinish, Free.get());
  EXPECT_EQ(Order, sequence(3));
  EXPECT_EQ(statusOf(Marker), CL_COMPLETE);
}

TEST(Queues, CommandsRunWhileNobodyWaits) {
  setenv("OCLC_THREADS", "1", /*replace=*/1);
  std::atomic<bool> Ran = false;
  enqueueCall(queue(), [&] {
    Ran = true;
    Ran.notify_one();
  });
  OCL_CALL(clFlush, queue());
  Ran.wait(false);
  OCL_CALL(clFinish, queue());
}

TEST(Queues, NativeKernelMayWaitForAnotherQueueOnOneThread) {
  setenv("OCLC_THREADS", "1", /*replace=*/1);
  OwnedQueue Other = createQueue(0);
  bool Ran = false;
  waitFor(enqueueCall(queue(), [&] {
    waitFor(enqueueCall(Other.get(), [&] { Ran = true; }));
  }));
  EXPECT_TRUE(Ran);
}

TEST(Queues, FailureSpreadsAlongWaitListsOnly) {
  OwnedEvent Gate = createUserEvent();
  Ints Order;
  OwnedEvent First =
      enqueueCall(queue(), [&] { Order.push_back(1); }, {Gate.get()});
  OwnedEvent Second =
      enqueueCall(queue(), [&] { Order.push_back(2); }, {First.get()});
  OwnedEvent Unrelated = enqueueCall(queue(), [&] { Order.push_back(3); });
  complete(Gate, -1);
  EXPECT_EQ(waitFor(Second), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_EQ(waitFor(Unrelated), CL_SUCCESS);
  EXPECT_EQ(Order, Ints({3}));
  EXPECT_EQ(clSetUserEventStatus(Gate.get(), CL_COMPLETE),
            CL_INVALID_OPERATION);
}

TEST(Queues, CallbacksRunOnceForEachStatus) {
  OwnedEvent Gate = createUserEvent();
  OwnedEvent Command = enqueueCall(queue(), [] {}, {Gate.get()});
  Ints Seen;
  auto Watch = [&](cl_int Trigger) {
    OCL_CALL(
        clSetEventCallback, Command.get(), Trigger,
        [](cl_event, cl_int Status, void *List) {
          static_cast<Ints *>(List)->push_back(Status);
        },
        &Seen);
  };
  for (cl_int Trigger : {CL_COMPLETE, CL_RUNNING, CL_SUBMITTED})
    Watch(Trigger);
  complete(Gate);
  waitFor(Command);
  Watch(CL_RUNNING);
  EXPECT_EQ(Seen, Ints({CL_SUBMITTED, CL_RUNNING, CL_COMPLETE, CL_RUNNING}));
}

TEST(Queues, LongChainsNeedNoStack) {
  OwnedEvent Gate = createUserEvent();
  cl_event Wait = Gate.get();
  OCL_CALL(clEnqueueMarkerWithWaitList, queue(), 1, &Wait, nullptr);
  for (int I = 0; I < 200'000; ++I)
    OCL_CALL(clEnqueueMarkerWithWaitList, queue(), NO_EVENTS);
  OwnedEvent Last = enqueueCall(queue(), [] {});
  complete(Gate);
  EXPECT_EQ(waitFor(Last), CL_SUCCESS);
}

TEST(Queues, ReleasedQueueFinishesItsCommands) {
  OwnedEvent Gate = createUserEvent();
  bool Ran = false;
  OwnedEvent Command =
      enqueueCall(createQueue(0).get(), [&] { Ran = true; }, {Gate.get()});
  complete(Gate);
  waitFor(Command);
  EXPECT_TRUE(Ran);
}

TEST(Queues, ProfilingUsesTheHostTimer) {
  cl_ulong Before, During, After;
  OwnedQueue Profiled = createQueue(CL_QUEUE_PROFILING_ENABLE);
  clGetHostTimer(device().id(), &Before);
  OwnedEvent Command = enqueueCall(
      Profiled.get(), [&] { clGetHostTimer(device().id(), &During); });
  waitFor(Command);
  clGetHostTimer(device().id(), &After);
  auto Time = [&](cl_profiling_info Name) {
    return query<cl_ulong>(clGetEventProfilingInfo, Command.get(), Name);
  };
  EXPECT_TRUE(std::ranges::is_sorted(std::vector{
      Before, Time(CL_PROFILING_COMMAND_QUEUED),
      Time(CL_PROFILING_COMMAND_SUBMIT), Time(CL_PROFILING_COMMAND_START),
      During, Time(CL_PROFILING_COMMAND_END), After}));

  OwnedEvent Plain = enqueueCall(queue(), [] {});
  waitFor(Plain);
  EXPECT_EQ(clGetEventProfilingInfo(Plain.get(), CL_PROFILING_COMMAND_END,
                                    sizeof(After), &After, nullptr),
            CL_PROFILING_INFO_NOT_AVAILABLE);
}

TEST(Queues, NativeKernelsGetPointersForBuffers) {
  Buffer Data = bufferOf({1});
  cl_mem Block = Data.get();
  const void *Location = &Block;
  OCL_CALL(
      clEnqueueNativeKernel, queue(),
      [](void *Copy) { **static_cast<int **>(Copy) += 41; }, &Block,
      sizeof(void *), 1, &Block, &Location, NO_EVENTS);
  EXPECT_EQ(Data.read<int>()[0], 42);
}
