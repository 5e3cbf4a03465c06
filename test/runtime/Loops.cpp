// Kernels that are written for CPUs, with groups of one work-item and long
// loops, give the bits of the unoptimised form.

#include "Fixture.h"

#include <bit>
#include <random>

using namespace utest;

namespace {
struct Loops : testing::TestWithParam<const char *> {};
} // namespace

/// \p Body has the work-item's own floats at A and B, and a count N.
static void expectPlainBits(const std::string &Body, const char *Options) {
  constexpr size_t Share = 512;
  setenv("OCLC_THREADS", "2", /*replace=*/1);
  std::string Source = R"(
    kernel void k(global float *As, global float *Bs, int N) {
      global float *A = As + get_group_id(0) * 512 + 32;
      global float *B = Bs + get_group_id(0) * 512 + 32;
    )" + Body + "}";
  Kernel Fast = kernelOf(Source, Options);
  Kernel Plain = kernelOf(Source, "-cl-opt-disable");
  // With many groups, the work-items are in the lanes.
  for (size_t Groups : {2, 40})
    for (int Count : {0, 1, 7, 8, 9, 16, 31, 32, 33, 100}) {
      Ints Given(Groups * Share);
      std::minstd_rand Random(Count);
      for (int &Each : Given)
        Each = std::bit_cast<int>(
            std::uniform_real_distribution(-2.F, 2.F)(Random));
      auto Run = [&](Kernel &Which) {
        Buffer A = bufferOf(Given),
               B = bufferOf({Given.rbegin(), Given.rend()});
        Which.run({{Groups}, {1}}, A, B, Count);
        return std::pair(A.read<int>(), B.read<int>());
      };
      ASSERT_TRUE(Run(Fast) == Run(Plain))
          << Groups << " groups, N = " << Count << ":\n"
          << Body;
    }
}

TEST_P(Loops, SumsKeepTheirOrder) {
  expectPlainBits(R"(
    float4 Force = -0.0f;
    float Energy = -0.0f, Product = 1;
    int Hits = 0, Least = 99;
    uint Bits = N * 0x9e3779b9u;
    for (int I = 0; I < N; ++I, Bits >>= 1) {
      float4 Delta = (float4)(A[I], A[I + 1], B[I], 0);
      if (dot(Delta, Delta) < 3 && (Bits & 1)) {
        Force.xyz -= Delta.xyz * exp(Delta.x);
        Energy += Delta.y;
        if (Delta.z > 0) Energy -= sin(Delta.z * 1e9f); else ++Hits;
      }
      float Tried = Product * B[I];
      Product = A[I] > 0 ? Tried : Product;
      Least = min(Least, (int)(A[I] * 40));
    }
    vstore4(Force, 0, B);
    vstore4((float4)(Energy, Product, Hits, Least), 1, B);)",
                  GetParam());
}

TEST_P(Loops, ValuesLeaveFromTheLastIteration) {
  expectPlainBits(R"(
    float Last = 0, Step = 0.1f;
    global float *P = A + N;
    for (; P != A; --P, Step += 0.1f) Last = B[P - A] = exp(*P) * Step;
    int I = N;
    for (; I < 3 * N; I += 3) B[I] = exp(A[I]);
    A[0] = Last, A[1] = Step, A[2] = I;)",
                  GetParam());
}

TEST_P(Loops, InnerLoopsAndLocalStructs) {
  expectPlainBits(R"(
    local struct { float X; short Tag; float Sum; } Tile[32];
    for (int I = 0; I < 32; ++I) Tile[I].X = A[I], Tile[I].Tag = I, Tile[I].Sum = 0;
    for (int Row = 0; Row < N; ++Row) {
      float Sum = 0;
      for (int I = 0; I < Row % 5 + 9; ++I) Sum += A[Row + 3 * I] * Tile[I].X;
      B[Row] = Sum;
    }
    for (int Row = 0; Row < N; ++Row)
      for (int I = 0; I < 32; ++I)
        if (Tile[I].X < B[Row]) Tile[I].Sum += exp(Tile[I].X - Tile[I].Tag);
    for (int I = 0; I < 32; ++I) A[I] = Tile[I].Sum;)",
                  GetParam());
}

TEST_P(Loops, LocalVariablesThatBecomePrivate) {
  expectPlainBits(R"(
    local float X, Y;
    X = 1, Y = 2;
    local float *Now = &X, *Next = &Y;
    for (int I = 0; I < N; ++I) {
      *Now = sin(B[I]);
      A[I] = X;
      local float *Last = Now;
      Now = Next, Next = Last;
    })",
                  GetParam());
}

TEST_P(Loops, RandomAccessesKeepTheirOrder) {
  std::mt19937 Random(13);
  auto Pick = [&](std::initializer_list<const char *> Choices) {
    return std::string(Choices.begin()[Random() % Choices.size()]);
  };
  for (int Round = 0; Round < 12; ++Round) {
    std::string Index = Pick({"I", "2 * I", "N - I", "3 * I"});
    auto Cell = [&] {
      std::string Text = Pick({"A[", "B["});
      Text += Random() % 8 ? Index : Pick({"0", "I / 2", "I * I % 61"});
      return Text + Pick({"]", "]", "]", " + 1]", " - 2]", " + 7]", " + 16]"});
    };
    std::string Body = "float Sum = 0; for (int I = 0; I < N; ++I) {";
    for (int Statement = 0; Statement < 2; ++Statement) {
      Body += Random() % 2 ? "" : "if (" + Cell() + " > 0) ";
      Body += Random() % 3 ? Cell() : "Sum";
      Body += Pick({" = ", " += "});
      Body += "cos(" + Cell() + ");";
    }
    expectPlainBits(Body + "} A[-9] = Sum;", GetParam());
  }
}

// A fixed width takes lanes wherever they are right, and not only faster.
INSTANTIATE_TEST_SUITE_P(
    , Loops, testing::Values("", "-fno-shortcut=lanes -fvector-width=8"));
