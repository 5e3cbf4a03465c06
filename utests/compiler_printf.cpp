// printf, by what reaches the process's standard output.

#include "Framework/UTest.h"
#include "Host/System.h"

#include <algorithm>

using namespace utest;

namespace {

struct Row {
  const char *Name;
  /// `one` is an int that the compiler does not know to be 1.
  const char *Arguments, *Expected;
  const Type &Uses = Int;
};

} // namespace

static constexpr Row Rows[] = {
    {"text", R"("100%% \"plain\"\t\\")", "100% \"plain\"\t\\"},
    {"int", R"("%d %i %5d|%-5d|%05d %+d % d %.3d", -one, INT_MIN, 42, 42, -42,
               one, one, 7)",
     "-1 -2147483648    42|42   |-0042 +1  1 007"},
    {"uint", R"("%u %o %#o %x %#X %08x", (uint)-one, 8, 8, 255, 255, 48879)",
     "4294967295 10 010 ff 0XFF 0000beef"},
    {"narrow", R"("%hhd %hhu %hd %hx", (char)-one, (uchar)-one, (short)-300,
                  (ushort)-one)",
     "-1 255 -300 ffff"},
    {"long", R"("%ld %d %lu %lx", LONG_MIN, one, (ulong)-one, 1UL << 40)",
     "-9223372036854775808 1 18446744073709551615 10000000000"},
    {"char", R"("%c%3c%-3c|", 'a' + one, 'x', 'y')", "b  xy  |"},
    {"string", R"("%s|%8s|%-8s|%.2s|%s", "a%db", "right", "left", "cut", "")",
     "a%db|   right|left    |cu|"},
    {"float", R"("%f %.2f %8.3f %+.0f %#.0f", one * 1.5f, -2.125f, 3.25f, 4.0f,
                 5.0f)",
     "1.500000 -2.12    3.250 +4 5."},
    {"float_exponent", R"("%e %.2E %g %G %.1a", one * 1024.0f, 0.125f, 1e10f,
                          0x1p-20f, 3.0f)",
     "1.024000e+03 1.25E-01 1e+10 9.53674E-07 0x1.8p+1"},
    {"float_special", R"("%f %F %e %g", one * INFINITY, -INFINITY, -0.0f, NAN)",
     "inf -INF -0.000000e+00 nan"},
    {"double", R"("%.17g %d %e", one * 0.1, one, 1e300)",
     "0.10000000000000001 1 1.000000e+300", Double},
    {"char2", R"("%v2hhd %#v2hhx", (char2)(-one, 127), (uchar2)(250, 16))",
     "-1,127 0xfa,0x10"},
    {"short3", R"("%v3hd %d", (short3)(-one, 2, -300), 9)", "-1,2,-300 9"},
    {"int4", R"("%c %3v4hld", 'v', (int4)(one, -2, 30, 4000))",
     "v   1, -2, 30,4000"},
    {"ulong8", R"("%v8lx", (ulong8)(one, 2, 3, 4, 5, 6, 7, ULONG_MAX))",
     "1,2,3,4,5,6,7,ffffffffffffffff"},
    {"uchar16", R"("%v16hhu", (uchar16)((uchar8)one, (uchar4)2, 3, 4, 5, 255))",
     "1,1,1,1,1,1,1,1,2,2,2,2,3,4,5,255"},
    {"float3",
     R"("%.1v3hlf %v2hlg", (float3)(one, -2.5f, 3), (float2)(4, 0.5f))",
     "1.0,-2.5,3.0 4,0.5"},
    {"double2", R"("%.3v2le", (double2)(one, 1e-200))", "1.000e+00,1.000e-200",
     Double},
    {"half4", R"("%.2v4hf", (half4)(one, -0.5f, 2048, 0.25f))",
     "1.00,-0.50,2048.00,0.25", Half},
};

static std::string printed(Test &T, size_t Items, const Buffer &Status) {
  CapturedOutput Output;
  T.kernel().run({{Items}}, Status, cl_int(1));
  OCL_CALL(clFinish, T.device().queue());
  return Output.text();
}

static void expectText(const std::string &What, const std::string &Actual,
                       const std::string &Expected) {
  if (Actual != Expected)
    failUnequal(What, Actual, Expected);
}

MAKE_UTESTS(printf) {
  for (const Type *Uses : {&Int, &Double, &Half}) {
    KernelSet Set({.File = "compiler_printf.cl"});
    Set.Kernels.uses(*Uses);
    for (const Row &R : Rows)
      if (R.Uses == *Uses)
        Set.add(format("compiler_printf_%s", R.Name), "PRINTF_TEST",
                {format("printf(%s)", R.Arguments)}, [&R](Test &T) {
                  expectText(R.Arguments, printed(T, 1, T.output(Int, 1)),
                             R.Expected);
                });
  }
}

/// Unlike C's, it returns 0 for success.
static void compiler_printf_result(Test &T) {
  Buffer Status = T.output(Int, 1);
  expectText("the output", printed(T, 1, Status), "1 line\n");
  OCL_ASSERT_EQUAL(Status.read<cl_int>()[0], 0, "the result of printf");
}
MAKE_UTEST_FROM_FUNCTION(compiler_printf_result, "compiler_printf.cl")

/// Calls come out whole, in any order between work-items.
static void compiler_printf_divergent(Test &T) {
  constexpr size_t Items = 300;
  std::vector<std::string> Expected;
  for (size_t I = 0; I < Items; ++I)
    for (size_t K = 0; K < I % 3; ++K)
      Expected.push_back(
          format("%s:%zu:%zu,%zu", I % 2 ? "odd" : "even", I, K, I * I));
  std::vector<std::string> Actual =
      splitWords(printed(T, Items, T.output(Int, 1)));
  OCL_ASSERT_EQUAL(Actual.size(), Expected.size(), "the number of lines");
  std::sort(Expected.begin(), Expected.end());
  std::sort(Actual.begin(), Actual.end());
  for (size_t I = 0; I < Actual.size(); ++I)
    expectText("a line of the sorted output", Actual[I], Expected[I]);
}
MAKE_UTEST_FROM_FUNCTION(compiler_printf_divergent, "compiler_printf.cl")
