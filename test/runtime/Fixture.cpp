#include "Fixture.h"

#include <sys/stat.h>

namespace fs = std::filesystem;

namespace utest {

const char *const AnswerSource = R"(
  #ifndef ANSWER
  #define ANSWER 42
  #endif
  kernel void k(global int *Out) { *Out = ANSWER; })";

static constexpr char VendorsVariable[] = "OCL_ICD_VENDORS";

const Device &device() {
  // Any other spelling of the name leaves the loader's variable as it is.
  static const auto *Opened = new Device("OCLC", 0);
  return *Opened;
}

void useCompilerScript(const std::string &Commands) {
  fs::create_directories("prefix/bin");
  fs::create_directories("prefix/lib");
  fs::path Copy = fs::absolute("prefix/lib/runtime.so");
  fs::copy_file(runtimePath(), Copy, fs::copy_options::skip_existing);
  setenv(VendorsVariable, Copy.c_str(), /*replace=*/1);
  writeFile(CompilerScript, "#!/bin/sh\necho >>" +
                                quoteForShell(fs::absolute("starts")) + "\n" +
                                Commands + "\n");
  fs::permissions(CompilerScript, fs::perms::owner_all);
  writeFile("starts", "");
}

void useWatchedCompiler() {
  useCompilerScript("exec " + quoteForShell(compilerPath()) + " \"$@\"");
}

Ints sequence(size_t Count) {
  Ints Values(Count);
  std::iota(Values.begin(), Values.end(), 0);
  return Values;
}

Buffer bufferOf(const Ints &Values) {
  return {device(), Values.data(), Values.size() * sizeof(int)};
}

Ints readInts(cl_mem Source, size_t Count) {
  Ints Values(Count);
  OCL_CALL(clEnqueueReadBuffer, queue(), Source, CL_TRUE, 0,
           Count * sizeof(int), Values.data(), NO_EVENTS);
  return Values;
}

OwnedProgram programOf(const std::string &Source) {
  const char *Text = Source.c_str();
  return OwnedProgram(
      OCL_CREATE(clCreateProgramWithSource, context(), 1, &Text, nullptr));
}

cl_int build(const OwnedProgram &Program, const std::string &Options) {
  return clBuildProgram(Program.get(), 0, nullptr, Options.c_str(), nullptr,
                        nullptr);
}

std::string logOf(const OwnedProgram &Program) {
  return queryString(clGetProgramBuildInfo, Program.get(), device().id(),
                     CL_PROGRAM_BUILD_LOG);
}

std::string binaryOf(const OwnedProgram &Program) {
  std::string Bytes(
      query<size_t>(clGetProgramInfo, Program.get(), CL_PROGRAM_BINARY_SIZES),
      '\0');
  char *Start = Bytes.data();
  OCL_CALL(clGetProgramInfo, Program.get(), CL_PROGRAM_BINARIES, sizeof(Start),
           &Start, nullptr);
  return Bytes;
}

Kernel kernelOf(const std::string &Source, const std::string &Options) {
  return {device(), device().buildSource(Source, Options).get(), "k"};
}

int answerOf(const OwnedProgram &Built) {
  Buffer Out = bufferOf({-1});
  Kernel(device(), Built.get(), "k").run({{1}}, Out);
  return Out.read<int>()[0];
}

int answerOf(const std::string &Source, const std::string &Options) {
  return answerOf(device().buildSource(Source, Options));
}

OwnedQueue createQueue(cl_command_queue_properties Flags) {
  return OwnedQueue(
      OCL_CREATE(clCreateCommandQueue, context(), device().id(), Flags));
}

OwnedEvent createUserEvent() {
  return OwnedEvent(OCL_CREATE(clCreateUserEvent, context()));
}

cl_int statusOf(cl_event Event) {
  return query<cl_int>(clGetEventInfo, Event,
                       CL_EVENT_COMMAND_EXECUTION_STATUS);
}

size_t countFiles(const std::string &Folder) {
  return std::distance(fs::directory_iterator(Folder), {});
}

/// Makes the message of an exception a failure of the running test.
static void reportFailure(const std::function<void()> &Body) {
  try {
    Body();
  } catch (const Failure &Reason) {
    ADD_FAILURE() << Reason.Message;
  }
}

void inParallel(unsigned Count, const std::function<void(unsigned)> &Body) {
  std::vector<std::jthread> Threads(Count);
  for (unsigned I = 0; I < Count; ++I)
    Threads[I] = std::jthread([&, I] { reportFailure([&] { Body(I); }); });
}

namespace {

class Isolation : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo &Test) override {
    if (testing::UnitTest::GetInstance()->test_to_run_count() > 1)
      fail("each test needs its own process: use ctest or --gtest_filter");
    fs::path Folder = fs::path(OCLC_TEST_FOLDER) /
                      fs::path(executablePath()).filename() /
                      Test.test_suite_name() / Test.name();
    fs::remove_all(Folder);
    fs::create_directories(Folder);
    fs::current_path(Folder);
    for (const char *Name :
         {"OCLC_CACHE", "OCLC_CACHE_SIZE", "OCLC_DEVICE_TYPE", "OCLC_LOG",
          "OCLC_MEMORY_SIZE", "OCLC_THREADS"})
      unsetenv(Name);
    setenv("XDG_CACHE_HOME", (Folder / "cache").c_str(), /*replace=*/1);
    setenv(VendorsVariable, runtimePath().c_str(), /*replace=*/1);
  }
};

} // namespace
} // namespace utest

int main(int Count, char **Arguments) try {
  using namespace utest;
  if (Count == 2 && std::string_view(Arguments[1]) == AnswerOption)
    return printf("%d", answerOf(AnswerSource)) < 0;
  testing::InitGoogleTest(&Count, Arguments);
  // GoogleTest would hide the message of a Failure.
  GTEST_FLAG_SET(catch_exceptions, false);
  testing::UnitTest::GetInstance()->listeners().Append(new Isolation);
  return RUN_ALL_TESTS();
} catch (const utest::Failure &Reason) {
  fprintf(stderr, "%s\n", Reason.Message.c_str());
  return EXIT_FAILURE;
}
