// The runtime as a guest in someone else's process.

#include "Fixture.h"

#include <cfenv>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

using namespace utest;
namespace fs = std::filesystem;

/// Runs a kernel that is long enough for every thread to join in.
static void runWideKernel() {
  Buffer Data = bufferOf(sequence(1 << 20));
  kernelOf("kernel void k(global int *A) { A[get_global_id(0)] += 1; }")
      .run({{1 << 20}}, Data);
  EXPECT_EQ(Data.read<int>().back(), 1 << 20);
}

/// The value of \p Key in the status file of each of our worker threads.
static std::vector<std::string> workerFacts(const std::string &Key) {
  std::vector<std::string> Values;
  for (const fs::path &Task : fs::directory_iterator("/proc/self/task")) {
    if (Task.filename() == std::to_string(gettid()))
      continue;
    std::string Status = readFile(Task / "status");
    size_t Start = Status.find("\n" + Key + ":\t") + Key.size() + 3;
    Values.push_back(Status.substr(Start, Status.find('\n', Start) - Start));
  }
  return Values;
}

/// Runs \p Body in a forked child, and says how that ended.
static int statusOfChild(const std::function<int()> &Body) {
  fflush(nullptr);
  pid_t Child = fork();
  if (Child == 0)
    exit(Body());
  int Status = -1;
  waitpid(Child, &Status, 0);
  return Status;
}

static long residentKibibytes() {
  std::string Status = readFile("/proc/self/status");
  return std::stol(Status.substr(Status.find("RssAnon:") + strlen("RssAnon:")));
}

TEST(Guest, ExportsOnlyTheSymbolsOfAnICD) {
  EXPECT_EQ(runCommand({OCLC_NM, "--dynamic", "--defined-only",
                        "--format=just-symbols", runtimePath()},
                       ""),
            "clGetExtensionFunctionAddress\nclGetPlatformInfo\n"
            "clIcdGetPlatformIDsKHR\n");
}

TEST(Guest, StartsNoThreadBeforeTheFirstCommand) {
  Kernel Built = kernelOf(AnswerSource);
  Buffer Data = bufferOf(sequence(1 << 20));
  EXPECT_EQ(countFiles("/proc/self/task"), 1U);
}

TEST(Guest, IdleWorkersSleep) {
  setenv("OCLC_THREADS", "3", /*replace=*/1);
  runWideKernel();
  ASSERT_FALSE(workerFacts("State").empty());
  EXPECT_LE(workerFacts("State").size(), 3U);
  // A thread that spins never sleeps, and one that polls keeps switching.
  std::vector<std::string> Switches;
  auto IsAsleep = [](const std::string &State) { return State[0] == 'S'; };
  for (int Try = 0; Try < 100; ++Try) {
    Switches = workerFacts("voluntary_ctxt_switches");
    bool Asleep = std::ranges::all_of(workerFacts("State"), IsAsleep);
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    if (Asleep && Switches == workerFacts("voluntary_ctxt_switches"))
      return;
  }
  ADD_FAILURE() << "the workers never came to rest";
}

TEST(Guest, RespectsTheAffinityMask) {
  cpu_set_t One;
  int Current = sched_getcpu();
  CPU_ZERO(&One);
  CPU_SET(Current, &One);
  ASSERT_EQ(sched_setaffinity(0, sizeof(One), &One), 0);
  EXPECT_EQ(device().info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS), 1U);
  runWideKernel();
  // The thread that ordered the kernel's code may not have ended yet.
  std::vector<std::string> Masks = workerFacts("Cpus_allowed_list");
  ASSERT_FALSE(Masks.empty());
  EXPECT_EQ(Masks, std::vector(Masks.size(), std::to_string(Current)));
}

TEST(Guest, LeavesSignalsToTheHostsThreads) {
  runWideKernel();
  sigset_t Wanted;
  sigemptyset(&Wanted);
  sigaddset(&Wanted, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &Wanted, nullptr);
  kill(getpid(), SIGTERM);
  EXPECT_EQ(sigwaitinfo(&Wanted, nullptr), SIGTERM);
}

TEST(Guest, BuildsWhileTheHostIgnoresChildren) {
  signal(SIGCHLD, SIG_IGN);
  EXPECT_EQ(answerOf(AnswerSource), 42);
  EXPECT_EQ(build(programOf("wrong")), CL_BUILD_PROGRAM_FAILURE);
}

TEST(Guest, CompilerIsNoChildOfTheHost) {
  sigset_t Signals;
  sigemptyset(&Signals);
  sigaddset(&Signals, SIGCHLD);
  pthread_sigmask(SIG_BLOCK, &Signals, nullptr);
  EXPECT_EQ(answerOf(AnswerSource), 42);
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG | __WALL), -1);
  sigpending(&Signals);
  EXPECT_FALSE(sigismember(&Signals, SIGCHLD));
}

TEST(Guest, HostThatAdoptsOrphansKeepsNoChild) {
  ASSERT_EQ(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
  EXPECT_EQ(answerOf(AnswerSource), 42);
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG | __WALL), -1);
}

TEST(Guest, BuildsThroughTheHostsInterrupts) {
  ASSERT_EQ(setpgid(0, 0), 0);
  signal(SIGINT, [](int) {});
  std::jthread Keyboard([](const std::stop_token &Stop) {
    for (; !Stop.stop_requested(); usleep(500))
      killpg(getpid(), SIGINT);
  });
  for (int I = 0; I < 3; ++I)
    EXPECT_EQ(answerOf(AnswerSource, format("-DANSWER=%d", I)), I);
}

TEST(Guest, SurvivesACompilerThatDoesNotRead) {
  signal(SIGPIPE, SIG_DFL);
  useCompilerScript("exit 0");
  EXPECT_EQ(build(programOf(std::string(1 << 22, ' '))),
            CL_BUILD_PROGRAM_FAILURE);
}

TEST(Guest, BuildsWithoutStandardStreams) {
  EXPECT_EQ(statusOfChild([] {
              for (int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
                close(Stream);
              bool Right = answerOf(AnswerSource) == 42;
              // The host's messages must not land in a file of ours.
              for (int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
                Right &= fcntl(Stream, F_GETFD) < 0;
              return !Right;
            }),
            0);
}

TEST(Guest, CompilerKeepsNoneOfTheHostsFilesOpen) {
  int Ends[2];
  ASSERT_EQ(pipe2(Ends, O_NONBLOCK), 0);
  answerOf(AnswerSource);
  close(Ends[1]);
  char Byte;
  EXPECT_EQ(read(Ends[0], &Byte, 1), 0);
}

TEST(Guest, KeepsTheHostsFloatingPointModeApart) {
  Kernel Sum = kernelOf(
      "kernel void k(global float *A) { A[0] += A[1]; A[1] /= 0.f * A[0]; }");
  const float Operands[] = {1, 0x1p-30};
  fesetround(FE_UPWARD);
  feenableexcept(FE_DIVBYZERO);
  // Later launches run on this thread.
  for (int Round = 0; Round < 3; ++Round) {
    Buffer Data(device(), Operands, sizeof(Operands));
    Sum.run({{1}}, Data);
    EXPECT_EQ(Data.read<float>()[0], 1.f);
  }
  EXPECT_EQ(fegetround(), FE_UPWARD);
}

TEST(Guest, WorksOnAThreadWithASmallStack) {
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, 128 << 10);
  pthread_t Thread;
  auto Main = [](void *) -> void * {
    runWideKernel();
    return nullptr;
  };
  ASSERT_EQ(pthread_create(&Thread, &Attributes, Main, nullptr), 0);
  pthread_join(Thread, nullptr);
}

TEST(Guest, WorksInAForkedChildAndItsParent) {
  runWideKernel();
  EXPECT_EQ(statusOfChild([] {
              runWideKernel();
              return testing::Test::HasFailure() ||
                     answerOf(AnswerSource, "-DANSWER=1") != 1;
            }),
            0);
  EXPECT_EQ(answerOf(AnswerSource, "-DANSWER=2"), 2);
}

TEST(Guest, ExitsWithAKernelRunningAndNothingReleased) {
  EXPECT_EQ(statusOfChild([] {
              auto *Endless =
                  new Kernel(kernelOf("kernel void k(volatile global int "
                                      "*Flag) { for (;;) *Flag = 1; }"));
              auto *Started = new std::atomic<int>;
              OCL_CALL(clSetKernelArgSVMPointer, Endless->get(), 0, Started);
              Endless->enqueue({{64}, {1}});
              Endless->enqueue({{64}, {1}});
              while (!*Started)
                std::this_thread::yield();
              return 0;
            }),
            0);
}

TEST(Guest, RunsKernelsInExitHandlers) {
  EXPECT_EQ(statusOfChild([] {
              atexit([] { _exit(answerOf(AnswerSource) != 42); });
              for (int Round = 0; Round < 3; ++Round)
                runWideKernel();
              return 1;
            }),
            0);
}

TEST(Guest, MemoryStaysFlatOverAMillionLaunches) {
  Kernel Step = kernelOf("kernel void k(global int *Count) { ++*Count; }");
  Buffer Count = bufferOf({0});
  Step.set(0, Count);
  long Start = 0;
  for (int Batch = 0; Batch < 1000; ++Batch) {
    for (int I = 0; I < 1000; ++I) {
      cl_event Event;
      OCL_CALL(clEnqueueTask, queue(), Step.get(), 0, nullptr, &Event);
      OCL_CALL(clReleaseEvent, Event);
    }
    OCL_CALL(clFinish, queue());
    Start = Batch == 10 ? residentKibibytes() : Start;
  }
  EXPECT_EQ(Count.read<int>()[0], 1'000'000);
  EXPECT_LT(residentKibibytes() - Start, 1024);
}

TEST(Guest, MemoryAndFilesStayFlatOverAThousandBuilds) {
  long Start = 0;
  size_t Files = 0, Mappings = 0;
  auto CountMappings = [] {
    return size_t(std::ranges::count(readFile("/proc/self/maps"), '\n'));
  };
  // A hundred programs, each compiled once and then taken from the cache.
  for (int I = 0; I < 1000; ++I) {
    ASSERT_EQ(answerOf(AnswerSource, format("-DANSWER=%d", I / 10)), I / 10);
    if (I != 50)
      continue;
    Start = residentKibibytes();
    Files = countFiles("/proc/self/fd");
    Mappings = CountMappings();
  }
  EXPECT_LT(residentKibibytes() - Start, 512);
  EXPECT_EQ(countFiles("/proc/self/fd"), Files);
  // Each late worker brings a stack and a heap.
  EXPECT_LT(CountMappings(), Mappings + 100);
}
