// The language as people write it, by the values that it gives.

#include "Fixture.h"

using namespace utest;

namespace {

struct Example {
  const char *Declarations;
  /// An int. `One` is 1, but the compiler does not know it.
  const char *Expression;
  int Value;
};

} // namespace

static void expectValues(const std::string &Options,
                         std::initializer_list<Example> Examples) {
  for (const Example &Each : Examples) {
    std::string Source = format("#define OWN __attribute__((overloadable))\n"
                                "%s\nkernel void k(global int *Out) {"
                                "int One = -*Out; *Out = %s; }",
                                Each.Declarations, Each.Expression);
    OwnedProgram Program = programOf(Source);
    if (build(Program, Options) == CL_SUCCESS)
      EXPECT_EQ(answerOf(Program), Each.Value) << Options << "\n" << Source;
    else
      ADD_FAILURE() << Options << "\n" << logOf(Program);
  }
}

TEST(Language, OwnOverloadsJoinTheBuiltins) {
  for (const char *Options : {"", "-cl-std=CLC++2021"})
    expectValues(
        Options,
        {{"OWN uint sqrt(uint N) { return 7; }",
          "100 * sqrt(2.f * One) + sqrt(2u)", 148},
         {"uint sqrt(uint N) { return 7; }", "100 * sqrt(2.f * One)", 141},
         {"int f(int X) { return min(X, 5); }"
          "OWN int min(int A, int B, int C) { return min(A, min(B, C)); }",
          "f(9) + min(4, 3, One)", 6},
         // These replace the builtin with the same parameters, and no other.
         {"static OWN float fabs(float X) { return 7; }"
          "static OWN int fabs(float2 X) { return 20; }",
          "fabs(-1.f) + fabs((float2)1) + fabs((float4)-300).x", 327},
         {"OWN float sqrt(float X) { return 7; }",
          "sqrt(4.f) + length((float2)(30, 40 * One))", 57},
         {"OWN size_t get_global_id(uint D) { return 7; }", "get_global_id(0)",
          7},
         {"OWN int abs_diff(global int *P) { return ++*P; }",
          "abs_diff(Out) + abs_diff(Out) + abs_diff(2, 5)", 4},
         // These only repeat it.
         {"OWN float sqrt(float);", "sqrt(9.f * One) + sqrt((float2)16).y", 7},
         {"float sqrt(float);", "sqrt(9.f * One)", 3},
         // Among the builtins alone this call is ambiguous.
         {"float clamp(float X, float L, float H) { return 7; }",
          "clamp(0.5f, 0, One)", 7},
         {"kernel void dot(global float *P) { *P = dot(P[1], P[2]); }", "1", 1},
         {"constant int step = 2; typedef int length;", "(length)step", 2}});
}

TEST(Language, AmbiguousCallDropsNoFraction) {
  EXPECT_EQ(build(programOf("long fma(long A, long B, long C) { return 1; }"
                            "int f() { return fma(0.5f, 2L, 1.0); }")),
            CL_BUILD_PROGRAM_FAILURE);
}

TEST(Language, OwnOverloadsInCXX) {
  expectValues(
      "-cl-std=CLC++2021",
      {{"template <class T> struct Box { T V; };"
        "template <class T> Box<T> fabs(Box<T> B) { return {fabs(B.V)}; }",
        "fabs(Box<float>{-3.f * One}).V", 3},
       {"struct Dual { float V; Dual(float V) : V(V) {} };"
        "Dual cos(Dual X) { return 5 * cos(X.V); }",
        "cos(Dual(0)).V", 5},
       {"uint sqrt(uint) { return 7; }"
        "namespace m { using ::sqrt; int f() { return sqrt(9.f); } }",
        "m::f() + m::sqrt(16.f) + ::sqrt(25.f)", 12},
       {"namespace m { uint sqrt(uint) { return 7; } } using m::sqrt;",
        "sqrt(9.f) + sqrt(9u)", 10},
       {"namespace m { float sqrt(float) { return 7; } } using namespace m;",
        "sqrt(9.f) + sqrt(float2(9)).x", 10},
       {"namespace { uint sqrt(uint) { return 7; } }", "sqrt(9.f)", 3},
       {"extern \"C\" uint sqrt(uint) { return 7; }", "sqrt(9.f)", 3},
       {"constexpr int max(int A, int B) { return A < B ? B : A; }",
        "sizeof(char[max(2, 3)]) + 2 * max(0.5f, 0.f)", 4},
       // As C++ has it, a member of a namespace hides what is global.
       {"namespace m { uint sqrt(uint) { return 7; }"
        "int f() { return sqrt(9.f); } }",
        "m::f()", 7}});
}

TEST(Language, ListedExtensionsNeedNoOption) {
  std::string Pragmas;
  for (const std::string &Name : splitWords(
           queryString(clGetDeviceInfo, device().id(), CL_DEVICE_EXTENSIONS)))
    Pragmas +=
        format("#ifdef %s\n#pragma OPENCL EXTENSION %s : enable\n#endif\n",
               Name.c_str(), Name.c_str());
  expectValues(
      "-Werror",
      {{Pragmas.c_str(),
        "sub_group_shuffle(One, 0) + sub_group_shuffle_up(One, 0) +"
        "sub_group_ballot(One).x + sub_group_elect() +"
        "sub_group_reduce_add((short)One) + sub_group_rotate(One, 1) * 0 +"
        "sub_group_non_uniform_reduce_mul(One) +"
        "sub_group_clustered_reduce_add(One, 1) + get_sub_group_size() +"
        "get_enqueued_num_sub_groups() * 0 + bit_reverse((uchar)128) +"
        "dot((uchar4)1, (uchar4)One) + dot_4x8packed_uu_uint(2, One)",
        15},
       {"", "(half)One + 2.h", 3}});
}

TEST(Language, PlainStructsAreCopiedFromConstantMemory) {
  for (const char *Options : {"-cl-std=CLC++1.0", "-cl-std=CLC++2021"})
    expectValues(
        Options,
        {{"struct S { int A[2]; }; struct T { S In; float F; };"
          "constant T C[] = {{{1, 2}, 3}, {{4, 5}, 6}};"
          "int f(T V) { return V.F; } S g(int I) { return C[I].In; }"
          "int h(int I) { T A = C[I], B; B = C[0]; auto D = C[I].In;"
          "return A.In.A[1] + B.F + D.A[0]; }",
          "f(C[One]) + g(One).A[0] + h(One)", 22},
         {"template <class T> struct V { T X; V(const V &) = default; "
          "constexpr V(T X) constant : X(X) {} }; constant V<int> C = 4;",
          "V<int>(C).X", 4},
         // The added copies take no temporary.
         {"struct S { int X; }; struct R { S In; operator const S &() "
          "{ return In; } }; int f(R V) { S A(V); A = V; A = {A.X + 1};"
          "return A.X; }",
          "f(R{{One}})", 2}});
  EXPECT_EQ(build(programOf("struct S { int X; S(const S &) = delete; };"
                            "int f(constant S *P) { S A = *P; return A.X; }"),
                  "-cl-std=CLC++2021"),
            CL_BUILD_PROGRAM_FAILURE);
}

TEST(Language, PairsAndTuples) {
  constexpr char Source[] = R"(
    #include <opencl_tuple>
    using namespace cl;
    __constant pair<int, float> Pairs[] = {{1, 2}, {3, 4}};
    __constant tuple<char, int> Tuples[] = {{1, 2}, {3, 4}};
    template <size_t... I> int sum(index_sequence<I...>) { return (I + ...); }
    static_assert(is_trivially_copyable_v<tuple<int, float4>> &&
                  sizeof(tuple<char, int, char>) == 12 && rank_v<int[1][2]> == 2 &&
                  conjunction_v<is_same<tuple_element_t<1, tuple<int, char>>, char>,
                                negation<is_void<int>>>);
    int check(int One) {
      int A = 0, B = 0, Right = 0;
      pair<int, float> P = Pairs[One];
      auto [First, Second] = make_pair(One, 2.5f);
      Right += P.second == 4 && get<0>(Pairs[One]) == 3 && First + Second == 3.5f;
      Right += pair(1, 2) < pair(One, 3) && P != pair<int, float>();
      tuple<int, float, char> T(One, 2, 3);
      auto &[X, Y, Z] = T;
      Y += get<char>(T);
      Right += get<1>(T) == 5 && get<1>(Tuples[One]) == 4;
      const auto [C, D] = make_tuple(One, 7L);
      Right += C + D == 8;
      tie(A, ignore, B) = T;
      Right += A == 1 && B == 3;
      tie(A, B) = P;
      tie(X, First) = tie(A, B);
      Right += get<0>(T) == 3 && First == 4;
      tuple<long, double> Wider = make_tuple(One, 2.f);
      Right += Wider == tuple(1, 2) && Wider <= tuple(1, 2) && Wider > tuple(0, 9);
      Right += apply([](int I, float F, int J) { return I * F + J; },
                     tuple_cat(P, tuple<>(), make_tuple(One))) == 13;
      Right += get<0>(forward_as_tuple(2, A)) + exchange(A, 0) + A == 5;
      return Right + (sum(make_index_sequence<5>()) == 10);
    }
    kernel void k(__global int *Out) { *Out = check(-*Out); })";
  for (const char *Options :
       {"-cl-std=CLC++1.0", "-cl-std=CLC++2021", "-cl-std=c++"})
    EXPECT_EQ(answerOf(Source, Options), 10) << Options;
}

TEST(Language, KernelsTakeClassTemplates) {
  Buffer Data = bufferOf({0, 0});
  kernelOf("template <class T> struct V { T X = 0, Y = 0; };"
           "struct Base { int A; }; struct Derived : Base { int B; };"
           "kernel void k(global V<uint> *P, V<short> S, global Derived *D) {"
           "P->X = S.X; D->B = S.Y; }",
           "-cl-std=CLC++2021")
      .run({{1}}, Data, 0x00040003, Data);
  EXPECT_EQ(Data.read<int>(), Ints({3, 4}));
}

TEST(Language, PastedSpaceIsWhiteSpaceOutsideLiterals) {
  for (std::string Space : {"\u00A0", "\u2003", "\u200B", "\u2028", "\u3000",
                            "\uFEFF", "\xA0", "\x1A"}) {
    std::string Text = "~#define~N~3\nconstant~int~X~=~N;~// it's\n";
    for (size_t At; (At = Text.find('~')) != std::string::npos;)
      Text.replace(At, 1, Space);
    writeFile("pasted.h", Text);
    expectValues("-Werror",
                 {{Text.c_str(), "X", 3}, {"#include \"pasted.h\"", "X", 3}});
  }
  expectValues("", {{"", "\u00A0sizeof \"\u00A0\" + \"\u00A0\"[One]", 3 - 96}});
}

TEST(Language, WhatOptimisingDriversAccept) {
  for (const char *Options : {"", "-cl-opt-disable"})
    expectValues(
        Options,
        {{"int f(int N) { return N ? N * f(N - 1) : 1; }", "f(4 + One)", 120},
         {"int odd(int); int even(int N) { return N ? odd(N - 1) : 1; }"
          "int odd(int N) { return N ? even(N - 1) : 0; }",
          "odd(4 + One)", 1},
         {"int absent(); int f(int Use) { return Use ? absent() : 2; }", "f(0)",
          2},
         {"int f(int A, float B) { __asm__ volatile(\"nop\" ::: \"memory\");"
          "__asm__(\"\" : \"+r\"(A), \"+r\"(B)); return A - B; }",
          "f(5, One)", 4}});
}

TEST(Language, RecursionThatNeedsAStackIsRefused) {
  OwnedProgram Program =
      programOf("int f(int N) { return N < 2 ? N : f(N - 1) - f(N - 2); }"
                "kernel void k(global int *Out) { *Out = f(*Out); }");
  EXPECT_EQ(build(Program), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "'f' calls itself", logOf(Program));
}

TEST(Language, AConversionOutOfRangeGivesSomeValue) {
  for (const char *Index :
       {"clamp((int)(8 / Zero), 0, 7)", "clamp(convert_int(8 / Zero), 0, 7)",
        "convert_uint4((float4)(Zero - 3e9f)).y & 7",
        "(uchar)(Zero + 1e9f) % 8", "(long)(Zero / Zero) & 7"})
    EXPECT_EQ(answerOf(format(R"(
      constant int Table[] = {1, 2, 3, 4, 5, 6, 7, 8};
      kernel void k(global int *Out) {
        float Zero = 0;
        int At = %s;
        Out[At >> 3] = Table[At] - At + 41;
      })",
                              Index)),
              42)
        << Index;
}

TEST(Language, LongConditionsKeepTheirOrder) {
  for (const char *Options : {"", "-cl-std=CLC++2021"})
    for (int Stop : {20, 150, 300}) {
      // Each term runs only if all before it have, and in their order.
      std::string Source = "kernel void k(global int *Out) { int N = 0;"
                           "bool Through = *Out";
      for (int Term = 0; Term < 200; ++Term)
        Source += format("&& N++ == %d", Term == Stop ? -1 : Term);
      EXPECT_EQ(answerOf(Source + "; *Out = Through ? -N : N; }", Options),
                Stop < 200 ? Stop + 1 : -200);
    }
}

TEST(Language, StateMachineSurvivesSPIRV) {
  constexpr unsigned States = 150;
  auto NextOf = [](unsigned State) { return (State * 37 + 11) % States; };
  std::string Source =
      "kernel void k(global uint *Out) { uint X = *Out, N = 0;";
  for (unsigned I = 0; I < States; ++I)
    Source += format("s%u: X = X * 5 + %u; if (++N == 999) goto end;"
                     "if (X & 64) goto s%u;\n",
                     I, I, NextOf(I));
  Source += "goto s0; end: *Out = X; }";
  unsigned Wanted = -1;
  for (unsigned Step = 0, State = 0; Step < 999; ++Step) {
    Wanted = Wanted * 5 + State;
    State = Wanted & 64 ? NextOf(State) : (State + 1) % States;
  }

  std::string Module = runCommand({compilerPath(), "-", "-o", "-"}, Source);
  OwnedProgram Program(OCL_CREATE(clCreateProgramWithIL, context(),
                                  Module.data(), Module.size()));
  ASSERT_EQ(build(Program, "-cl-opt-disable"), CL_SUCCESS);
  EXPECT_EQ(answerOf(Program), int(Wanted));
}
