// Kernel arguments, data layout, and division by zero.

#include "Framework/UTest.h"

using namespace utest;

namespace {
struct Settings {
  cl_char Tag;
  cl_short3 Triple;
  cl_int Counts[3];
  cl_long Total;
};
} // namespace

static void compiler_struct_argument(Test &T) {
  constexpr int Items = 45;
  Settings Value{-3, {{1, 2, 500}}, {10, 20, 30}, 7000000000};
  Buffer Out = T.output(Long, Items);
  T.kernel().run({{Items}, {15}}, cl_char(-2), Value, cl_short(9), Out);
  std::vector<cl_long> Results = Out.read<cl_long>();
  for (int I = 0; I < Items; ++I)
    OCL_ASSERT_EQUAL(Results[I],
                     Value.Total - 1500 - 18 + Value.Counts[I / 3 % 3] +
                         (I % 3 == I / 3 % 3 ? I : 0),
                     "work-item %d", I);
}
MAKE_UTEST_FROM_FUNCTION(compiler_struct_argument, "compiler_arguments.cl")

static void compiler_value_arguments(Test &T) {
  cl_ushort16 Sixteen{};
  Sixteen.s[15] = 65000;
  Buffer Out = T.output(Long, 8);
  T.kernel().run({{1}}, cl_uchar(200), cl_long(-5000000000),
                 cl_char3{{1, 2, -3}}, 64.0f, Sixteen, cl_short(-6),
                 cl_int3{{0, 0, 7}}, cl_ulong2{{0, 1UL << 50}}, Out);
  const cl_long Expected[] = {200, -5000000000, -3, 64, 65000, -6, 7, 1L << 50};
  std::vector<cl_long> Results = Out.read<cl_long>();
  for (size_t I = 0; I < Results.size(); ++I)
    OCL_ASSERT_EQUAL(Results[I], Expected[I], "argument %zu", I);
}
MAKE_UTEST_FROM_FUNCTION(compiler_value_arguments, "compiler_arguments.cl")

static void compiler_local_arguments(Test &T) {
  Buffer Out = T.output(Int, 20);
  T.kernel().run({{20}, {5}}, LocalBytes{5}, LocalBytes{5 * sizeof(cl_long16)},
                 cl_mem(), Out);
  std::vector<cl_int> Results = Out.read<cl_int>();
  for (int I = 0; I < 20; ++I)
    OCL_ASSERT_EQUAL(Results[I], 1000 + 111 * (4 - I % 5), "work-item %d", I);
}
MAKE_UTEST_FROM_FUNCTION(compiler_local_arguments, "compiler_arguments.cl")

static void compiler_vec3_layout(Test &T) {
  constexpr size_t Items = 35;
  std::vector<cl_short> In(4 * Items);
  for (cl_short &Value : In)
    Value = T.random().between(-9999, 9999);
  Buffer Out = T.output(Int, 3 * Items + 1);
  T.kernel().run({{Items}}, T.buffer(In), Out);
  Array Results = T.read(Out, Int);
  for (size_t I = 0; I < Items; ++I)
    for (size_t L = 0; L < 3; ++L)
      OCL_ASSERT_EQUAL(Results[3 * I + L].integer(),
                       In[4 * I + (I % 2 ? L : 2 - L)] + int(sizeof(Settings)),
                       "lane %zu of work-item %zu", L, I);
  OCL_ASSERT(Results[3 * Items].matches(Array::unwritten(Int)));
}
MAKE_UTEST_FROM_FUNCTION(compiler_vec3_layout, "compiler_arguments.cl")

static void compiler_division_by_zero(Test &T) {
  Array In(Int, 50, T.random());
  Buffer Out = T.output(Int, In.size());
  T.kernel().run({{In.size()}}, T.buffer(In), cl_int(0),
                 T.output(Int, In.size()), Out);
  std::vector<cl_int> Results = Out.read<cl_int>();
  for (size_t I = 0; I < In.size(); ++I)
    OCL_ASSERT_EQUAL(Results[I],
                     4 + (In[I].integer() == 0) + 2 * (In[I].integer() == -1),
                     "the divisor %s", In[I].str().c_str());
}
MAKE_UTEST_FROM_FUNCTION(compiler_division_by_zero, "compiler_arguments.cl")

static void compiler_vec3_initializer(Test &T) {
  const cl_int Expected[] = {4, 5, 8, 21, 14, 16, 18, 31};
  Buffer Out = T.output(Int, std::size(Expected));
  T.kernel().run({{2}}, Out);
  std::vector<cl_int> Results = Out.read<cl_int>();
  for (size_t I = 0; I < Results.size(); ++I)
    OCL_ASSERT_EQUAL(Results[I], Expected[I], "value %zu", I);
}
MAKE_UTEST_FROM_FUNCTION(compiler_vec3_initializer, "compiler_arguments.cl")
