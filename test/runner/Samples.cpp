// One test for each way in which a test can end.

#include "Framework/Elementwise.h"

#include <csignal>
#include <unistd.h>

using namespace utest;

static void readMacro(Test &T) {
  Buffer Out = T.output(Int, 1);
  T.kernel("macro").run({{1}}, Out);
  OCL_ASSERT_EQUAL(Out.read<cl_int>()[0], 1, "VALUE");
}

MAKE_UTESTS(samples) {
  const Program *Shared = addProgram({.Text = R"(
    #ifndef VALUE
    #define VALUE 1
    #endif
    kernel void macro(global int *Out) { *Out = VALUE; })"});
  addTest("sample_pass", Shared, readMacro);
  addTest("sample_crash", Shared, [](Test &) { raise(SIGSEGV); });
  addTest("sample_exit", Shared, [](Test &) { _exit(0); });
  addTest("sample_hang", Shared, [](Test &) { pause(); });
  addTest("sample_api_error", Shared, [](Test &T) { T.kernel("absent"); });
  addTest("sample_skip", Shared, [](Test &) { Test::skip("too small"); });
  addTest("sample_text", Shared,
          [](Test &) { fail("<a b=\"&\"> ]]> \x1b \xff é\nsecond line"); });
  addTest("sample_random", Shared,
          [](Test &T) { T.Note = format("%lx", T.random().bits()); });
  addTest("sample_pass_again", Shared, readMacro);

  addTest("sample_needs", addProgram({.Needs = "cl_absent"}), readMacro);
  addTest("sample_build_error", addProgram({.Text = "int int;"}), readMacro);
  addTests({.Name = "wrong",
            .Over = Int,
            .Statement = "*r0 = a == INT_MAX ? 7 : a;",
            .Inputs = {{Int}},
            .Outputs = {{Int}},
            .Check = [](Case &C) { C.expect(C.in(0)); },
            .Widths = {1}});
}
