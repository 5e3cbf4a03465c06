// A kernel's forms: each serves only launches that meet its conditions, and all
// give the same bits.

#include "Fixture.h"

#include <bit>
#include <random>

using namespace utest;

static void unloadCompiler() {
  OCL_CALL(clUnloadPlatformCompiler,
           device().info<cl_platform_id>(CL_DEVICE_PLATFORM));
}

/// Whether \p Launch needs the compiler.
static bool compiles(const std::function<void()> &Launch) {
  unloadCompiler();
  size_t Before = readFile("starts").size();
  Launch();
  OCL_CALL(clFinish, queue());
  return readFile("starts").size() > Before;
}

static constexpr char Strided[] = R"(
  kernel void k(global int *Out, global int *In, int Stride) {
    int I = get_global_id(0);
    Out[I] = In[I * Stride] + get_local_size(0);
    Out[I] += In[I * Stride];
  })";

TEST(Forms, EachFactIsCheckedAtEveryLaunch) {
  setenv("OCLC_CACHE", "0", /*replace=*/1);
  useWatchedCompiler();
  struct Launch {
    size_t Local;
    int Stride;
    bool InPlace;
  };
  for (Launch Other : {Launch{8, 1, false}, {16, 2, false}, {16, 1, true}}) {
    Kernel Twice = kernelOf(Strided);
    auto Run = [&](Launch How) {
      return compiles([&] {
        Buffer In = bufferOf(sequence(64)), Out = bufferOf(sequence(64));
        Twice.run({{32}, {How.Local}}, Out, How.InPlace ? Out : In, How.Stride);
        int First = (31 * How.Stride) + int(How.Local);
        EXPECT_EQ(Out.read<int>()[31],
                  First + (How.InPlace ? First : 31 * How.Stride));
      });
    };
    EXPECT_TRUE(Run({16, 1, false}));
    EXPECT_FALSE(Run({16, 1, false}));
    EXPECT_TRUE(Run(Other));
    EXPECT_FALSE(Run(Other));
    // The third form serves all.
    EXPECT_TRUE(Run({4, 1, true}));
    EXPECT_FALSE(Run({2, 2, false}));
  }
}

template <class T> static void expectFormsForStrides(const char *Type) {
  Kernel Pick = kernelOf(format(R"(
    kernel void k(global int *Out, global int *In, int Term, %s Stride) {
      size_t I = get_global_id(0);
      Out[I] = In[I * Stride] + In[I / Stride] + Term;
    })",
                                Type));
  Buffer In = bufferOf(sequence(1024)), Out = bufferOf(Ints(50));
  auto Run = [&](int Term, int Stride) {
    return compiles([&] {
      Pick.run({{50}}, Out, In, Term, T(Stride));
      Ints Expected = sequence(50);
      for (int &I : Expected)
        I = (I * Stride) + (I / Stride) + Term;
      EXPECT_EQ(Out.read<int>(), Expected) << Type << " " << Stride;
    });
  };
  EXPECT_TRUE(Run(2, 3));
  EXPECT_FALSE(Run(5, 3));
  // A number that has changed once is not compiled in again.
  EXPECT_TRUE(Run(2, 4));
  EXPECT_FALSE(Run(2, 5));
  EXPECT_FALSE(Run(2, 19));
}

TEST(Forms, ASmallStrideIsCompiledInUntilItChanges) {
  setenv("OCLC_CACHE", "0", /*replace=*/1);
  useWatchedCompiler();
  expectFormsForStrides<cl_int>("int");
  expectFormsForStrides<cl_ulong>("ulong");
}

TEST(Forms, AStrideLeavesOpenValuesAlone) {
  for (const char *Value :
       {"convert_int(8.0f / (N - 2))", "convert_uchar(N * 160.0f)",
        "as_int(fmax(-0.0f, N - 2))", "as_int((N - 2.0f) / (N - 2.0f))"}) {
    auto Run = [&](const std::string &Options) {
      Kernel Fill = kernelOf(format(R"(
        kernel void k(global int *Out, int N) { Out[get_global_id(0) * N] = %s; })",
                                    Value),
                             Options);
      Buffer Out = bufferOf(Ints(128, -1));
      Fill.run({{64}}, Out, 2);
      return Out.read<int>();
    };
    EXPECT_EQ(Run(""), Run("-fno-shortcut=known-launch")) << Value;
  }
}

TEST(Forms, GroupsDissolveOnlyWhereTheyCannotBeTold) {
  for (const char *Value :
       {"G(0) * 4 + L(0)", "(int)G(1) * 2 + (int)L(1) - (G(0) << 2) - L(0)",
        "G(0) * 8 + L(0) * 2", "G(0) * 5 + L(0)", "G(0) * 4 + L(1)", "L(0)",
        "(uchar)(G(0) * 260 + L(0))", "(uchar)(G(0) * 4) + L(0) + 0x100UL",
        "get_num_groups(0) + get_num_groups(2)", "G(2) + L(2)", "apart()",
        "get_local_linear_id()", "X % 3 ? G(0) * 4 : L(0)"}) {
    std::string Source = format(R"(
      #define G get_group_id
      #define L get_local_id
      __attribute__((noinline)) int apart(void) { return L(0); }
      kernel void k(global int *Out) {
        int X = G(0) * get_local_size(0) + L(0), Y = G(1) * 2 + L(1);
        Out[(G(2) * 6 + Y) * 300 + X] = %s;
      })",
                                Value);
    auto Run = [&](const std::string &Options) {
      Kernel Fill = kernelOf(Source, "-cl-std=CL3.0 " + Options);
      Buffer Out = bufferOf(Ints(3600));
      Fill.run({{300, 6, 2}, {4, 2, 1}, {7, 1, 3}}, Out);
      return Out.read<int>();
    };
    EXPECT_EQ(Run(""), Run("-cl-opt-disable")) << Value;
  }
}

TEST(Forms, ALoopOverTheRangeRepeatsOnlyIfItMust) {
  setenv("OCLC_CACHE", "0", /*replace=*/1);
  useWatchedCompiler();
  for (const char *Loop :
       {"for (size_t I = get_global_id(0); I < Given.Count; I += "
        "get_global_size(0))",
        "for (int I = get_group_id(0) * get_local_size(0) + get_local_id(0);"
        " I < (int)Given.Count; I += get_num_groups(0) * get_local_size(0))"}) {
    Kernel Mark = kernelOf(std::string(R"(
      typedef struct { ulong Count; } Range;
      kernel void k(global int *Out, Range Given) {)") +
                           Loop + " ++Out[I]; }");
    auto Run = [&](cl_ulong Count) {
      return compiles([&] {
        Ints Expected(100);
        Buffer Out = bufferOf(Expected);
        Mark.run({{32}, {16}}, Out, Count);
        std::fill_n(Expected.begin(), Count, 1);
        EXPECT_EQ(Out.read<int>(), Expected) << Count;
      });
    };
    EXPECT_TRUE(Run(20));
    EXPECT_FALSE(Run(32));
    EXPECT_FALSE(Run(0));
    EXPECT_TRUE(Run(33));
    EXPECT_FALSE(Run(100));
  }
}

TEST(Forms, ALoopThatGoesOnPastItsLimitStays) {
  Kernel Mark = kernelOf(R"(
    kernel void k(global int *Out, uint Count, uint Least) {
      uint I = get_global_id(0);
      do {
        ++Out[I];
        I += get_global_size(0);
      } while (I < Count || I < Least);
    })");
  Buffer Out = bufferOf(Ints(40));
  Mark.run({{8}}, Out, 8, 40);
  EXPECT_EQ(Out.read<int>(), Ints(40, 1));
}

TEST(Forms, AnOffsetInAStructIsCheckedForZero) {
  setenv("OCLC_CACHE", "0", /*replace=*/1);
  useWatchedCompiler();
  Kernel Read = kernelOf(R"(
    typedef struct { long Forth, Back; } Way;
    kernel void k(global int *Out, global int *In, Way Given) {
      Out[get_global_id(0)] = In[get_global_id(0) + Given.Forth - Given.Back];
    })");
  Buffer In = bufferOf(sequence(8)), Out = bufferOf(Ints(2));
  auto Run = [&](cl_long Back, int Shift) {
    return compiles([&] {
      Read.run({{2}}, Out, In, std::array{Back + Shift, Back});
      EXPECT_EQ(Out.read<int>(), (Ints{Shift, Shift + 1})) << Back;
    });
  };
  EXPECT_TRUE(Run(0, 0));
  EXPECT_TRUE(Run(1L << 40, 3));
  EXPECT_FALSE(Run(-5, 4));
}

TEST(Forms, SwitchesTurnOffWhatALaunchDecides) {
  setenv("OCLC_CACHE", "0", /*replace=*/1);
  useWatchedCompiler();
  Buffer In = bufferOf(sequence(64)), Out = bufferOf(sequence(64));
  Kernel Eager = kernelOf(Strided, "-fno-shortcut=on-demand");
  EXPECT_FALSE(compiles([&] { Eager.run({{32}, {16}}, Out, In, 1); }));
  Kernel General = kernelOf(Strided, "-fno-shortcut=known-launch");
  EXPECT_TRUE(compiles([&] { General.run({{32}, {16}}, Out, In, 1); }));
  EXPECT_FALSE(compiles([&] { General.run({{32}, {8}}, Out, In, 2); }));
}

TEST(Forms, AnImageOfAnotherFormatGetsAnotherForm) {
  Kernel Read = kernelOf(R"(
    kernel void k(read_only image2d_t Image, sampler_t Sampler, global int *Out) {
      *Out = read_imageui(Image, Sampler, (int2)(1, 0)).x;
    })");
  uint32_t Texel = 0x01020304;
  for (auto [Type, Inside] : {std::pair(CL_UNSIGNED_INT8, 4),
                              {CL_UNSIGNED_INT16, 0x304},
                              {CL_UNSIGNED_INT32, 0x01020304}})
    for (cl_addressing_mode Mode :
         {CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP}) {
      cl_image_format Format = {CL_R, cl_channel_type(Type)};
      cl_image_desc Shape = {CL_MEM_OBJECT_IMAGE2D, 1, 1};
      OwnedMemory Image(OCL_CREATE(clCreateImage, context(),
                                   CL_MEM_COPY_HOST_PTR, &Format, &Shape,
                                   &Texel));
      Owned<cl_sampler, clReleaseSampler> Sampler(OCL_CREATE(
          clCreateSampler, context(), CL_FALSE, Mode, CL_FILTER_NEAREST));
      Buffer Out = bufferOf({-1});
      Read.run({{1}}, Image.get(), Sampler.get(), Out);
      EXPECT_EQ(Out.read<int>(), Ints{Mode == CL_ADDRESS_CLAMP ? 0 : Inside});
    }
}

TEST(Forms, ALaunchThatGetsNoCodeFailsTheNextWait) {
  setenv("OCLC_CACHE", "0", /*replace=*/1);
  useWatchedCompiler();
  Kernel Answer = kernelOf(AnswerSource);
  Buffer Out = bufferOf({-1});
  unloadCompiler();
  useCompilerScript("exit 1");
  Answer.run({{1}}, Out);
  EXPECT_EQ(clFinish(queue()), CL_OUT_OF_RESOURCES);
  useWatchedCompiler();
  Answer.run({{1}}, Out);
  EXPECT_EQ(Out.read<int>(), Ints{42});
}

TEST(Forms, ABinaryServesEveryLaunchWithoutTheCompiler) {
  useWatchedCompiler();
  std::string Binary = binaryOf(device().buildSource(R"(
    kernel void k(global atomic_int *Out) {
      int Row = get_local_id(1), After;
      if (get_local_id(0) == 0) {
        while (!(After = atomic_load(Out + Row + 1)));
        atomic_store(Out + Row, After + 1);
      }
    })",
                                                     "-cl-std=CL3.0"));
  unloadCompiler();
  std::filesystem::remove(CompilerScript);
  Kernel Count(device(), device().buildBinary(Binary).get(), "k");
  Buffer One = bufferOf({0, 1}), Two = bufferOf({0, 0, 1});
  Count.run({{16}}, One);
  Count.run({{16, 2}, {16, 2}}, Two);
  EXPECT_EQ(One.read<int>(), (Ints{2, 1}));
  EXPECT_EQ(Two.read<int>(), (Ints{3, 2, 1}));
}

/// Sums in any order and unfused products would be valid, but would show which
/// form has run.
TEST(Forms, RoundAlike) {
  std::mt19937 Random(1);
  Ints Numbers(2 * 3 * 70);
  for (int &Bits : Numbers)
    Bits = std::bit_cast<int>(
        std::uniform_real_distribution<float>(-9, 9)(Random));
  for (const char *Result :
       {"X * X + 0.1f", "(half)X * (half)X + (half)0.1f",
        "exp(X) + sin(X * 1e30f) * pow(fabs(X), X)", "work_group_reduce_add(X)",
        "work_group_scan_exclusive_add(X)",
        "work_group_scan_inclusive_add((double)X / 3) * 1e9 - (int)X",
        "sub_group_reduce_add(X) + work_group_reduce_add(X)",
        "sub_group_scan_inclusive_add(X)",
        "X > 0 ? sub_group_non_uniform_reduce_add(X) : sub_group_elect()"}) {
    std::string Source = format(R"(
      #pragma OPENCL EXTENSION cl_khr_fp16 : enable
      kernel void k(global float *A) {
        float X = A[get_global_linear_id()];
        A[get_global_linear_id()] = %s;
      })",
                                Result);
    auto Run = [&](const std::string &Options) {
      Kernel Compute = kernelOf(Source, "-cl-std=CL3.0 " + Options);
      Buffer A = bufferOf(Numbers);
      Compute.run({{140, 3}, {70, 3}}, A);
      return A.read<int>();
    };
    Ints Plain = Run("-cl-opt-disable");
    for (const char *Options :
         {"", "-fno-shortcut=on-demand", "-fno-shortcut=lanes"})
      EXPECT_EQ(Run(Options), Plain) << Result << " " << Options;
  }
}

TEST(Forms, AConstantHasOneAddress) {
  for (const char *Keep :
       {"*P = Table + 2;", "*(global ulong *)P = (ulong)(Table + 2);"}) {
    Kernel Both = kernelOf(format(R"(
      constant int Table[] = {1, 2, 3, 4};
      kernel void k(constant int *global *P, global int *Out) {
        if (get_local_size(0) == 1) {
          %s
        } else {
          *Out = *P - Table;
        }
      })",
                                  Keep),
                           "-cl-std=CL3.0");
    Buffer Pointer = bufferOf({0, 0}), Out = bufferOf({0});
    Both.run({{1}, {1}}, Pointer, Out);
    Both.run({{2}, {2}}, Pointer, Out);
    EXPECT_EQ(Out.read<int>(), Ints{2}) << Keep;
  }
}
