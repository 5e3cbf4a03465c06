// Generated kernels, just large enough for each step that keeps their build
// time in proportion, and hosts with many programs.

#include "Fixture.h"

#include <deque>

using namespace utest;

static std::string repeated(int Count, const char *Format) {
  std::string Text;
  for (int I = 0; I < Count; ++I)
    Text += format(Format, I, I, I);
  return Text;
}

/// Runs \p Body in 48 work-items, each with its id in `x`, and compares what
/// it leaves there.
static void expectResults(const std::string &Body,
                          const std::function<int(int)> &Wanted,
                          const std::string &Declarations = "") {
  Ints Expected = sequence(48);
  Buffer Data = bufferOf(Expected);
  std::ranges::transform(Expected, Expected.begin(), Wanted);
  kernelOf(Declarations +
           "kernel void k(global int *o) {"
           "int i = get_global_id(0), x = o[i];" +
           Body + "o[i] = x; }")
      .run({{48}, {24}}, Data);
  EXPECT_EQ(Data.read<int>(), Expected);
}

TEST(LargeKernels, ValuesCrossThePiecesOfALongBlock) {
  expectResults("bool odd = x & 1;" +
                    repeated(300, "x = (x * 3 + %d) & (odd ? 1023 : 511);"),
                [](int Id) {
                  int X = Id;
                  for (int I = 0; I < 300; ++I)
                    X = (X * 3 + I) & (Id & 1 ? 1023 : 511);
                  return X;
                });
}

TEST(LargeKernels, ValuesAndMasksReachDistantBlocks) {
  expectResults("int first = x * x; if (x % 3) {" +
                    repeated(600, "if (x & 1 << %d %% 5) o[i] = x += %d;") +
                    "} x += first;",
                [](int Id) {
                  int X = Id;
                  for (int I = 0; I < 600 && Id % 3; ++I)
                    X += X & 1 << I % 5 ? I : 0;
                  return X + (Id * Id);
                });
}

TEST(LargeKernels, ManyStructsAreCopiedUnderAMask) {
  expectResults(
      "S a = {{x, 1, 2, 3, 4}}; if (x % 3) {" +
          repeated(41, "a = turn(a, %d);") + "} x = a.v[0] * a.v[4];",
      [](int X) {
        std::deque A = {X, 1, 2, 3, 4};
        for (int I = 0; I < 41 && X % 3; ++I) {
          A.push_back(A.front() + I);
          A.pop_front();
        }
        return A[0] * A[4];
      },
      R"(typedef struct { int v[5]; } S;
                   __attribute__((noinline)) S turn(S s, int n) {
                     return (S){{s.v[1], s.v[2], s.v[3], s.v[4], s.v[0] + n}};
                   })");
}

TEST(LargeKernels, CasesFallThrough) {
  expectResults("switch (x * 5) {" +
                    repeated(200, "case %d: o[i] = x = x * 3 %% 1001 + %d;") +
                    "}",
                [](int X) {
                  for (int I = X * 5; I < 200; ++I)
                    X = (X * 3 % 1001) + I;
                  return X;
                });
}

TEST(LargeKernels, ATableKeepsItsHolesAndOtherCases) {
  for (const char *Type : {"char", "int", "long"})
    expectResults(
        format("float f = 0; char c = 1; switch ((%s)(x - 20)) {", Type) +
            repeated(12, "case %d * 3 - 16: f = %d; c = -%d * 2; break;") +
            "case 0: f = i * 2; break; case 1: case 3: f = 7; c = 9; break;"
            "default: f = x; } x = f + c * 100;",
        [](int X) {
          if (X >= 4 && X < 40 && X % 3 == 1)
            return (X - 4) / 3 * -199;
          return X == 21 || X == 23 ? 907 : (X == 20 ? 40 : X) + 100;
        });
}

TEST(LargeKernels, TheDefaultFillsTheHolesOfATable) {
  expectResults(
      "switch (x) {" + repeated(12, "case %d * 3 + 5: x = %d * %d; break;") +
          "default: x = -7; }",
      [](int X) {
        int Case = (X / 3) - 1;
        return X % 3 == 2 && Case >= 0 && Case < 12 ? Case * Case : -7;
      });
}

TEST(ManyPrograms, TakeABoundedNumberOfMappings) {
  auto Mappings = [] {
    return std::ranges::count(readFile("/proc/self/maps"), '\n');
  };
  std::string Binary = binaryOf(device().buildSource(AnswerSource, ""));
  std::deque<OwnedProgram> Live;
  auto Load = [&](int Count) {
    while (Count--)
      ASSERT_EQ(answerOf(Live.emplace_back(device().buildBinary(Binary))), 42);
  };
  Load(600);
  ptrdiff_t Before = Mappings();
  Load(300);
  EXPECT_LT(Mappings(), Before + 100);
  // Many of these have had to make room.
  for (const OwnedProgram &Program : Live)
    ASSERT_EQ(answerOf(Program), 42);
  EXPECT_LT(Mappings(), Before + 100);
}
