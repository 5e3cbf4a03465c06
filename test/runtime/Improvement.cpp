// Kernels that work long get better forms, and their results stay the same.

#include "Fixture.h"
#include "Runtime/Core/Contest.h"

#include <set>
#include <sstream>

using namespace utest;
using oclc::runtime::Contest;

static constexpr char Busy[] = R"(
  kernel void k(global float *Out, int Rounds) {
    float X = get_global_id(0);
    for (int I = 0; I < Rounds; ++I) X = X * 0.99f + sqrt(X) * get_local_size(0);
    Out[get_global_id(0)] = X;
  })";

static OwnedProgram loadStored(const std::string &Options) {
  return device().buildBinary(binaryOf(device().buildSource(Busy, Options)));
}

/// Launches until \p Done, and expects the same result each time.
static void launchUntil(const OwnedProgram &Program,
                        const std::function<bool()> &Done) {
  Kernel Work(device(), Program.get(), "k");
  std::optional<Ints> First;
  do {
    Buffer Out = bufferOf(Ints(4096));
    Work.run({{4096}, {64}}, Out, 2000);
    ASSERT_EQ(Out.read<int>(), First ? *First : *(First = Out.read<int>()));
  } while (!Done());
}

static size_t countBuilds() {
  size_t Count = 0;
  for (const auto &Entry :
       std::filesystem::recursive_directory_iterator(getenv("XDG_CACHE_HOME")))
    Count += Entry.is_regular_file();
  return Count;
}

TEST(Improvement, AStoredBinaryGetsFormsForItsLaunches) {
  OwnedProgram Loaded = loadStored("");
  size_t Before = countBuilds();
  // The form for the launch and two challengers, each with its code's file.
  launchUntil(Loaded, [&] { return countBuilds() >= Before + 6; });
}

TEST(Improvement, TheNextLoadStartsWithTheFormForItsLaunch) {
  auto MappedCode = [] {
    std::set<std::string> Files;
    std::istringstream Maps(readFile("/proc/self/maps"));
    for (std::string Word; Maps >> Word;)
      if (Word.starts_with(getenv("XDG_CACHE_HOME")))
        Files.insert(Word);
    return Files.size();
  };
  auto Launch = [](const OwnedProgram &Loaded) {
    Buffer Out = bufferOf(Ints(4096));
    Kernel(device(), Loaded.get(), "k").run({{4096}, {64}}, Out, 100);
    Out.read<int>();
  };
  auto CodeOfALaunch = [&](const OwnedProgram &Loaded) {
    size_t Before = MappedCode();
    Launch(Loaded);
    return MappedCode() - Before;
  };
  OwnedProgram First = loadStored(""), Second = loadStored("");
  size_t Stored = MappedCode();
  EXPECT_EQ(CodeOfALaunch(First), 0U);
  while (MappedCode() == Stored)
    Launch(First);
  EXPECT_EQ(CodeOfALaunch(Second), 1U);
}

TEST(Improvement, OtherLaunchesDoNotUseUpTheChance) {
  OwnedProgram Loaded = loadStored("");
  Kernel Work(device(), Loaded.get(), "k");
  Buffer Out = bufferOf(Ints(4096));
  // None of these can get a form, and each of the next wants one soon.
  for (int Launch = 0; Launch < 200; ++Launch)
    Work.run({{4096}}, Out, 2000);
  for (size_t Group : {1, 2, 4})
    for (int Launch = 0; Launch < 5; ++Launch)
      Work.run({{4096}, {Group}}, Out, 2000), Out.read<int>();
  size_t Before = countBuilds();
  launchUntil(Loaded, [&] { return countBuilds() >= Before + 6; });
}

TEST(Improvement, ANumberMayChangeAfterItWasCompiledIn) {
  Kernel Count = kernelOf(R"(
    kernel void k(global uint *Out, int Rounds, uint Divisor) {
      uint X = get_global_id(0);
      for (int I = 0; I < Rounds; ++I) X = X / Divisor + 0x40000000;
      Out[get_global_id(0)] = X;
    })");
  auto Run = [&](cl_uint Divisor) {
    Buffer Out = bufferOf(Ints(4096));
    Count.run({{4096}, {64}}, Out, 2000, Divisor);
    cl_uint X = 0;
    for (int I = 0; I < 2000; ++I)
      X = (X / Divisor) + 0x40000000;
    EXPECT_EQ(Out.read<cl_uint>()[0], X) << Divisor;
  };
  Run(64);
  // Two challengers, so the one with the numbers has had its contest.
  for (size_t Before = countBuilds(); countBuilds() < Before + 4;)
    Run(64);
  for (cl_uint Divisor : {100, 64, 7, 64})
    Run(Divisor);
}

TEST(Improvement, OptionsThatTheBitcodeLacksKeepTheCode) {
  for (const char *Options : {"-fno-shortcut=on-demand", "-fvector-width=4"}) {
    std::optional Loaded = loadStored(Options);
    size_t Before = countBuilds();
    int Left = 100;
    launchUntil(*Loaded, [&] { return --Left == 0; });
    // This waits for any order.
    Loaded.reset();
    EXPECT_EQ(countBuilds(), Before) << Options;
  }
}

static Contest::Result resultOf(const std::function<double(int)> &Gain) {
  Contest Running;
  Contest::Result Now = Contest::Result::Open;
  for (int Round = 0; Now == Contest::Result::Open; ++Round) {
    double Work = 1 + (Round * Round);
    EXPECT_EQ(Running.add(/*IsChallenger=*/false, Work), Now);
    EXPECT_TRUE(Running.isChallengersTurn());
    Now = Running.add(/*IsChallenger=*/true, Work / Gain(Round));
  }
  return Now;
}

TEST(Improvement, OnlyASteadyGainWins) {
  using enum Contest::Result;
  EXPECT_EQ(resultOf([](int) { return 2; }), ChallengerWins);
  EXPECT_EQ(resultOf([](int Round) { return Round ? 1.2 : 0.1; }),
            ChallengerWins);
  EXPECT_EQ(resultOf([](int) { return 1.03; }), HolderWins);
  EXPECT_EQ(resultOf([](int Round) { return Round % 2 ? 0.9 : 3; }),
            HolderWins);
  EXPECT_EQ(resultOf([](int) { return 0.5; }), HolderWins);
}

TEST(Improvement, ASlowerChallengerRunsThreeTimes) {
  int Rounds = 0;
  resultOf([&](int) { return ++Rounds, 0.9; });
  EXPECT_EQ(Rounds, 3);
}
