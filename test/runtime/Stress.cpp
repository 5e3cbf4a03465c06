// Many host threads on shared contexts, queues and events. These tests also run
// under AddressSanitizer and ThreadSanitizer.

#include "Fixture.h"

#include <random>

using namespace utest;

static constexpr unsigned HostThreads = 8;

static constexpr char Adder[] = R"(
  kernel void k(global int *Data, int Step) {
    Data[get_global_id(0)] += Step;
  })";

namespace {

/// Events that threads leave for each other.
class EventExchange {
public:
  /// Gives the event that was left before, or null.
  OwnedEvent swap(cl_event New) {
    OCL_CALL(clRetainEvent, New);
    return OwnedEvent(Latest.exchange(New));
  }
  ~EventExchange() { clReleaseEvent(Latest); }

private:
  std::atomic<cl_event> Latest = nullptr;
};

/// One thread's series of commands on its own data. They go to shared queues,
/// and only events keep them in order.
class Chain {
public:
  Chain(cl_program Program, size_t Count)
      : Add(device(), Program, "k"), Data(bufferOf(Ints(Count))), Count(Count) {
    OCL_CALL(clEnqueueMarkerWithWaitList, queue(), 0, nullptr, &Last);
  }
  ~Chain() { clReleaseEvent(Last); }

  cl_event last() const { return Last; }

  void add(cl_command_queue Target, int Step) {
    Add.set(0, Data);
    Add.set(1, Step);
    Sum += Step;
    append(clEnqueueNDRangeKernel, Target, Add.get(), 1, nullptr, &Count,
           nullptr);
  }
  /// The old buffer is released while the copy may be pending.
  void move(cl_command_queue Target) {
    Buffer Old = std::exchange(Data, bufferOf(Ints(Count)));
    append(clEnqueueCopyBuffer, Target, Old.get(), Data.get(), 0, 0,
           Old.size());
  }
  void waitFor(cl_command_queue Target, cl_event Other) {
    cl_event Both[] = {Last, Other};
    OwnedEvent Previous(Last);
    OCL_CALL(clEnqueueBarrierWithWaitList, Target, 2, Both, &Last);
  }
  void check(cl_command_queue Target) {
    Ints Values(Count);
    append(clEnqueueReadBuffer, Target, Data.get(), CL_TRUE, 0, Data.size(),
           Values.data());
    EXPECT_EQ(Values.front(), Sum);
    EXPECT_EQ(Values.back(), Sum);
  }

private:
  template <class Function, class... Types>
  void append(Function Enqueue, Types... Arguments) {
    OwnedEvent Previous(Last);
    cl_event Wait = Last;
    checkStatus(Enqueue(Arguments..., 1, &Wait, &Last), "a command");
  }

  Kernel Add;
  Buffer Data;
  size_t Count;
  int Sum = 0;
  cl_event Last;
};

} // namespace

static void stressQueues(const char *Workers) {
  setenv("OCLC_THREADS", Workers, /*replace=*/1);
  OwnedProgram Program = device().buildSource(Adder, "");
  const OwnedQueue Queues[] = {
      createQueue(0), createQueue(CL_QUEUE_PROFILING_ENABLE),
      createQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)};
  EventExchange Exchange;
  std::atomic<int> CallbacksDue = 0;

  inParallel(HostThreads, [&](unsigned Index) {
    std::mt19937 Random(Index);
    // From launches that run at once to those that all threads share.
    Chain Own(Program.get(), size_t(1) << (3 + 2 * Index));
    for (int Round = 0; Round < 400; ++Round) {
      cl_command_queue Target = Queues[Random() % std::size(Queues)].get();
      switch (Random() % 10) {
      case 0:
        Own.move(Target);
        break;
      case 1:
        if (OwnedEvent Other = Exchange.swap(Own.last()); Other.get())
          Own.waitFor(Target, Other.get());
        break;
      case 2: {
        OwnedEvent Gate = createUserEvent();
        Own.waitFor(Target, Gate.get());
        Own.add(Target, 1);
        OCL_CALL(clSetUserEventStatus, Gate.get(), CL_COMPLETE);
        break;
      }
      case 3:
        ++CallbacksDue;
        OCL_CALL(
            clSetEventCallback, Own.last(), CL_COMPLETE,
            [](cl_event, cl_int, void *Due) {
              --*static_cast<std::atomic<int> *>(Due);
            },
            &CallbacksDue);
        break;
      case 4:
        Own.check(Target);
        break;
      case 5:
        OCL_CALL(clFinish, Target);
        break;
      default:
        Own.add(Target, Round);
      }
    }
    Own.check(queue());
  });
  EXPECT_EQ(CallbacksDue, 0);
}

TEST(Stress, SharedQueuesOnOneWorker) { stressQueues("1"); }
TEST(Stress, SharedQueuesOnFiveWorkers) { stressQueues("5"); }

TEST(Stress, SharedProgramsAndCache) {
  OwnedProgram Shared = programOf(AnswerSource);
  inParallel(HostThreads, [&](unsigned Index) {
    for (unsigned Round = 0; Round < 6; ++Round) {
      int Answer = (Index + Round) % 4;
      EXPECT_EQ(answerOf(AnswerSource, format("-DANSWER=%d", Answer)), Answer);

      // Another thread may be building it, or hold one of its kernels.
      cl_int Status = build(Shared);
      EXPECT_TRUE(Status == CL_SUCCESS || Status == CL_INVALID_OPERATION);
      OwnedKernel Attached(clCreateKernel(Shared.get(), "k", &Status));
      if (Attached.get())
        EXPECT_EQ(answerOf(Shared), 42);
      else
        EXPECT_EQ(Status, CL_INVALID_PROGRAM_EXECUTABLE);
      if (Index == 0)
        OCL_CALL(clUnloadPlatformCompiler,
                 device().info<cl_platform_id>(CL_DEVICE_PLATFORM));
    }
  });
}

TEST(Stress, SharedMemoryObjects) {
  Buffer Whole = bufferOf(Ints(32 * HostThreads));
  inParallel(HostThreads, [&](unsigned Index) {
    for (int Round = 0; Round < 50; ++Round) {
      cl_buffer_region Region = {128 * Index, 128};
      OwnedMemory Part(OCL_CREATE(clCreateSubBuffer, Whole.get(), 0,
                                  CL_BUFFER_CREATE_TYPE_REGION, &Region));
      void *Mapped =
          OCL_CREATE(clEnqueueMapBuffer, queue(), Whole.get(), CL_TRUE,
                     CL_MAP_WRITE, Region.origin, 4, NO_EVENTS);
      *static_cast<int *>(Mapped) = Round;
      OCL_CALL(clEnqueueUnmapMemObject, queue(), Whole.get(), Mapped,
               NO_EVENTS);

      OwnedMemory Large(
          OCL_CREATE(clCreateBuffer, context(), 0, 3 << 20, nullptr));
      OCL_CALL(clEnqueueCopyBuffer, queue(), Part.get(), Large.get(), 0, 0, 4,
               NO_EVENTS);
      void *Shared = clSVMAlloc(context(), 0, 64, 0);
      OCL_CALL(clEnqueueSVMMemFill, queue(), Shared, &Round, 4, 64, NO_EVENTS);
      OCL_CALL(clEnqueueSVMFree, queue(), 1, &Shared, nullptr, nullptr,
               NO_EVENTS);
      EXPECT_EQ(readInts(Large.get(), 1)[0], Round);
    }
  });
}
