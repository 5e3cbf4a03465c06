// Formats that OpenCL leaves undefined. utest_run has the valid ones.

#include "Fixture.h"

using namespace utest;

/// What printf prints for \p Arguments, and then what it returns.
static std::string printed(const std::string &Arguments) {
  OwnedProgram Program = device().buildSource(
      "kernel void k(global int *Out) { *Out = printf(" + Arguments + "); }",
      "-w");
  testing::internal::CaptureStdout();
  int Result = answerOf(Program);
  return testing::internal::GetCapturedStdout() + "|" + std::to_string(Result);
}

TEST(Printf, OddConversionLosesNothingElse) {
  EXPECT_EQ(printed(R"("%d%\n%d%", 50, 60)"), "50%\n60%|-1");
  EXPECT_EQ(printed(R"("%4d %.2f %s %d", 2.5f, 3, 4, 5)"), " 2.5 3 4 5|-1");
  EXPECT_EQ(printed(R"("%y %n %d %d", Out, 1)"), "%y %n 1 %d|-1");
  EXPECT_EQ(printed(R"("%v4d %v5d %d", (int2)1, (int2)2, 3)"), "1,1 2,2 3|-1");
  EXPECT_EQ(printed(R"("%99999999999d %d", 1, 2)"), "1 2|-1");
}

TEST(Printf, TakesTheConversionsOfC) {
  EXPECT_EQ(printed(R"("%*d %-*.*f|", 3, 1, 4, *Out + 2, 2.f)"), "  1 2.0 ||0");
  EXPECT_EQ(
      printed(R"("%zu %td %jd %'d %Lg", 1UL << 40, -1L << 40, 3L, 4, 5.)"),
      "1099511627776 -1099511627776 3 4 5|0");
}
