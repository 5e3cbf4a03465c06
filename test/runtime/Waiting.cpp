// Kernels that wait: for a work-item of their group, for an earlier group, or
// for the host. A fault here is a hang, which the test's time limit ends.

#include "Fixture.h"

using namespace utest;

static constexpr const char *Forms[] = {"-cl-std=CL3.0",
                                        "-cl-std=CL3.0 -cl-opt-disable"};

TEST(Waiting, LocksHandOutEachTicketOnce) {
  setenv("OCLC_THREADS", "3", /*replace=*/1);
  struct Lock {
    const char *Take, *Release;
  };
  for (auto [Take, Release] :
       {Lock{"while (atomic_exchange(L, 1));", "atomic_store(L, 0);"},
        Lock{"while (atomic_fetch_add(L, 1) != 0) atomic_fetch_sub(L, 1);",
             "atomic_fetch_sub(L, 1);"},
        Lock{"int T = atomic_fetch_add(L, 1); while (atomic_load(L + 1) != T);",
             "atomic_fetch_add(L + 1, 1);"},
        Lock{"do while (atomic_load(L)); while (!take(L));",
             "atomic_store(L, 0);"},
        Lock{"for (long T = 0; atomic_exchange(L, 1);) if (++T > 1L << 40) "
             "break;",
             "atomic_store(L, 0);"},
        Lock{"Again: if (!take(L)) goto Again;", "atomic_store(L, 0);"}})
    for (const char *Options : Forms) {
      Kernel Draw = kernelOf(format(R"(
        __attribute__((noinline)) bool take(global atomic_int *L) {
          return !atomic_fetch_or(L, 1);
        }
        kernel void k(global atomic_int *L, global int *Next, global int *Out) {
          %s
          int Mine = (*Next)++;
          %s
          int Lanes = sub_group_reduce_add(1);
          barrier(CLK_GLOBAL_MEM_FENCE);
          Out[get_global_id(0)] = Lanes == get_sub_group_size() ? Mine : -1;
        })",
                                    Take, Release),
                             Options);
      Buffer Words = bufferOf({0, 0}), Next = bufferOf({0}),
             Out = bufferOf(Ints(300));
      Draw.run({{300}, {50}}, Words, Next, Out);
      Ints Tickets = Out.read<int>();
      std::ranges::sort(Tickets);
      EXPECT_EQ(Tickets, sequence(300)) << Take << Options;
    }
}

TEST(Waiting, AWorkItemMayWaitForALaterOne) {
  for (const char *Options : Forms)
    for (const Range &Items : {Range{{100}, {100}}, Range{{1, 40}, {1, 40}},
                               Range{{5, 4, 3}, {5, 4, 3}}}) {
      Kernel Count = kernelOf(R"(
        kernel void k(global atomic_int *Out) {
          int Me = get_local_linear_id(), After = 0;
          if (get_local_id(0) == 0 || get_local_size(0) > 1) {
            while (!(After = atomic_load(Out + Me + 1)));
            atomic_store(Out + Me, After + 1);
          }
        })",
                              Options);
      Ints Start(product(Items.Global) + 1),
          Expected = sequence(Start.size() + 1);
      Start.back() = 1;
      Buffer Out = bufferOf(Start);
      Count.run(Items, Out);
      EXPECT_EQ(Out.read<int>(), Ints(Expected.rbegin(), Expected.rend() - 1))
          << Items.str();
    }
}

/// The lane form of this one is right for groups of one row only.
TEST(Waiting, ARowMayWaitForALaterOne) {
  Kernel Count = kernelOf(R"(
    kernel void k(global atomic_int *Out) {
      int Row = get_local_id(1), After;
      if (get_local_id(0) == 0) {
        while (!(After = atomic_load(Out + Row + 1)));
        atomic_store(Out + Row, After + 1);
      }
    })",
                          "-cl-std=CL3.0");
  Buffer One = bufferOf({0, 1}), Three = bufferOf({0, 0, 0, 1});
  Count.run({{16}}, One);
  EXPECT_EQ(One.read<int>(), (Ints{2, 1}));
  Count.run({{16, 3}, {16, 3}}, Three);
  EXPECT_EQ(Three.read<int>(), (Ints{4, 3, 2, 1}));
}

TEST(Waiting, WaitersDoNotHoldASemaphore) {
  for (const char *Take : {"while (atomic_inc(L)) atomic_dec(L);",
                           "for (int Was = atomic_inc(L); Was; Was = "
                           "atomic_inc(L)) atomic_dec(L);"})
    for (const char *Options : Forms) {
      Kernel Vote = kernelOf(format(R"(
        kernel void k(global int *L, global int *Count) {
          %s
          atomic_add(Count, sub_group_elect());
          atomic_dec(L);
        })",
                                    Take),
                             Options);
      Buffer Lock = bufferOf({0}), Count = bufferOf({0});
      Vote.run({{32}, {32}}, Lock, Count);
      EXPECT_EQ(Count.read<int>(), Ints{32}) << Take << Options;
    }
}

TEST(Waiting, TheOwnerOfALockMayVote) {
  Kernel Vote = kernelOf(R"(
    kernel void k(global atomic_int *L, global int *Count) {
      while (atomic_exchange(L, 1));
      *Count += sub_group_elect();
      atomic_store(L, 0);
    })",
                         "-cl-std=CL3.0");
  Buffer Lock = bufferOf({0}), Count = bufferOf({0});
  Vote.run({{500}, {500}}, Lock, Count);
  EXPECT_EQ(Count.read<int>(), Ints{500});
}

TEST(Waiting, GroupsStartInOrderInSeveralQueues) {
  setenv("OCLC_THREADS", "2", /*replace=*/1);
  Kernel Chain = kernelOf(R"(
    kernel void k(global atomic_int *Done) {
      int Group = get_group_id(0), Before = 0;
      if (get_local_id(0) == 0) {
        while (Group && !(Before = atomic_load(Done + Group - 1)));
        atomic_store(Done + Group, Before + 1);
      }
    })",
                          "-cl-std=CL3.0");
  constexpr size_t Groups = 500, Local = 16, Global = Groups * Local;
  OwnedQueue Queues[] = {createQueue(0), createQueue(0)};
  for (int Round = 0; Round < 100; ++Round) {
    Buffer Done[] = {bufferOf(Ints(Groups)), bufferOf(Ints(Groups))};
    for (int Index : {0, 1}) {
      Chain.set(0, Done[Index]);
      OCL_CALL(clEnqueueNDRangeKernel, Queues[Index].get(), Chain.get(), 1,
               nullptr, &Global, &Local, NO_EVENTS);
    }
    for (int Index : {0, 1}) {
      OCL_CALL(clFinish, Queues[Index].get());
      ASSERT_EQ(Done[Index].read<int>().back(), int(Groups));
    }
  }
}

static OwnedMemory bufferOver(std::atomic<int> &Word) {
  return OwnedMemory(OCL_CREATE(clCreateBuffer, context(), CL_MEM_USE_HOST_PTR,
                                sizeof Word, &Word));
}

/// The kernel is quick at first, and must still not run within its enqueue.
TEST(Waiting, TheHostSeesAnAdditionAndAnswers) {
  for (const char *Order : {"relaxed", "release"}) {
    Kernel Ask = kernelOf(format(R"(
      kernel void k(global atomic_int *Asked, global atomic_int *Answer) {
        atomic_fetch_add_explicit(Asked, 1, memory_order_%s, memory_scope_all_svm_devices);
        while (!atomic_load_explicit(Answer, memory_order_relaxed, memory_scope_all_svm_devices));
      })",
                                 Order),
                          "-cl-std=CL3.0");
    std::atomic<int> Asked = 0, Answer = 1;
    OwnedMemory First = bufferOver(Asked), Second = bufferOver(Answer);
    for (int Round = 0; Round < 20; ++Round) {
      Ask.run({{1}}, First.get(), Second.get());
      OCL_CALL(clFinish, queue());
    }
    Asked = Answer = 0;
    Ask.enqueue({{1}});
    while (Asked == 0)
      std::this_thread::yield();
    Answer = 1;
    OCL_CALL(clFinish, queue());
    EXPECT_EQ(Asked, 1);
  }
}

/// The loop would end by itself, but only long after the test's time limit.
TEST(Waiting, AnArgumentCannotMakeAnEnqueueBlock) {
  Kernel Count = kernelOf(R"(
    kernel void k(volatile global int *Stop, long Limit) {
      for (long I = 0; I < Limit && !*Stop; ++I);
    })");
  std::atomic<int> Stop = 0;
  OwnedMemory Shared = bufferOver(Stop);
  for (int Round = 0; Round < 20; ++Round) {
    Count.run({{64}}, Shared.get(), int64_t(1));
    OCL_CALL(clFinish, queue());
  }
  Count.run({{64}}, Shared.get(), INT64_MAX);
  Stop = 1;
  EXPECT_EQ(clFinish(queue()), CL_SUCCESS);
}
