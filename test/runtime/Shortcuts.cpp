// The faster ways in which compiler and runtime run some kernels must give what
// the plain way gives.

#include "Fixture.h"

#include <random>
#include <sys/mman.h>

using namespace utest;

TEST(Shortcuts, CopiesOfCountersAreAddedToWhatWasThere) {
  setenv("OCLC_THREADS", "4", /*replace=*/1);
  Kernel Count = kernelOf(R"(
    kernel void k(global int *Up, global int *Down) {
      atomic_inc(Up + get_global_id(0) % 8);
      atomic_sub(Down, 2);
    })");
  constexpr int Items = 1 << 20;
  Buffer Up = bufferOf(Ints(8, 5)), Down = bufferOf({1});
  for (int Round = 1; Round <= 3; ++Round) {
    Count.run({{Items}}, Up, Down);
    EXPECT_EQ(Up.read<int>(), Ints(8, 5 + (Round * Items / 8)));
    EXPECT_EQ(Down.read<int>(), Ints{1 - (Round * Items * 2)});
  }
}

/// Adding 1 to a large number changes nothing, but adding a partial sum would.
template <class T> static void expectOneByOne(const char *Type) {
  setenv("OCLC_THREADS", "4", /*replace=*/1);
  Kernel Sum = kernelOf(R"(
    kernel void k(global ATOMIC *Sums, global int *Count) {
      size_t I = get_global_id(0);
      atomic_fetch_add_explicit(Sums + I % 3, 1, memory_order_relaxed);
      if (I % 6 == 1)
        atomic_fetch_sub_explicit(Sums + 1, 4, memory_order_relaxed);
      atomic_inc(Count);
    })",
                        std::string("-cl-std=CL3.0 -DATOMIC=atomic_") + Type);
  constexpr T Large = 2 / std::numeric_limits<T>::epsilon();
  // The larger buffer is too large for batches.
  for (size_t Size : {3, 1 << 16})
    for (int Each : {2, 14, 16, 100'002}) {
      std::vector<T> Values(Size);
      Values[0] = Large;
      Values[2] = 0.5;
      Buffer Sums(device(), Values.data(), Size * sizeof(T));
      Buffer Count = bufferOf({0});
      Sum.run({{3 * size_t(Each)}}, Sums, Count);
      Values[1] -= Each;
      Values[2] += Each;
      EXPECT_EQ(Sums.read<T>(), Values) << Each;
      EXPECT_EQ(Count.read<int>(), Ints{3 * Each});
    }
}

TEST(Shortcuts, BatchesOfFloatsRoundLikeSingleAdditions) {
  expectOneByOne<float>("float");
  expectOneByOne<double>("double");
}

TEST(Shortcuts, ACounterCanBeReadThroughAnotherArgument) {
  Kernel Count = kernelOf(R"(
    kernel void k(global int *Counters, global int *Same) {
      size_t I = get_global_id(0);
      atomic_inc(Counters + I);
      Same[I] *= 10;
    })");
  Buffer Both = bufferOf(Ints(100, 1));
  Count.run({{100}}, Both, Both);
  EXPECT_EQ(Both.read<int>(), Ints(100, 20));
}

TEST(Shortcuts, ALoopAlongARowSeesItsOwnStores) {
  Kernel Shift = kernelOf(R"(
    kernel void k(global const int *In, global int *Out, int Length) {
      int Row = get_global_id(0) * (Length + 1);
      for (int I = 0; I < Length; ++I)
        Out[Row + I + 1] = In[Row + I] * 3 + 1;
    })");
  constexpr int Rows = 37;
  for (int Length = 0; Length < 14; ++Length) {
    Ints Start = sequence(size_t(Rows) * (Length + 1)), Apart = Start,
         InPlace = Start;
    for (size_t I = 0; I < Start.size(); ++I)
      if (I % (Length + 1) != 0) {
        Apart[I] = (Start[I - 1] * 3) + 1;
        InPlace[I] = (InPlace[I - 1] * 3) + 1;
      }
    Buffer In = bufferOf(Start), Out = bufferOf(Start);
    Shift.run({{Rows}}, In, Out, Length);
    EXPECT_EQ(Out.read<int>(), Apart) << Length;
    Shift.run({{Rows}}, In, In, Length);
    EXPECT_EQ(In.read<int>(), InPlace) << Length;
  }
}

/// Memory follows dimension 1, with and without groups, and then the groups are
/// columns.
TEST(Shortcuts, UpdatesInPlaceKeepTheirOrder) {
  constexpr size_t Rows = 37, Length = 11;
  for (size_t Step : {0, 1, 2}) {
    Kernel Update = kernelOf(R"(
      kernel void k(global int *All, ulong Length) {
        global int *Row = All + get_global_id(0) * (Length + 2);
        for (size_t I = 0; I < Length; ++I)
          Row[I + STEP] += Row[I] * 2;
      })",
                             "-DSTEP=" + std::to_string(Step));
    Ints Values = sequence(Rows * (Length + 2));
    Buffer All = bufferOf(Values);
    Update.run({{Rows}}, All, cl_ulong(Length));
    for (size_t I = 0; I < Values.size(); ++I)
      if (I % (Length + 2) < Length)
        Values[I + Step] += Values[I] * 2;
    EXPECT_EQ(All.read<int>(), Values) << Step;
  }
}

TEST(Shortcuts, ExchangedDimensionsKeepTheirNumbers) {
  using Term = std::pair<const char *, int (*)(int, int)>;
  for (auto [Source, Value] :
       {Term{"0", [](int, int) { return 0; }},
        Term{"get_local_id(0) + 10 * get_local_id(1)",
             [](int X, int Y) { return (X % 3) + (10 * (Y % 20)); }},
        Term{"get_local_id(1) + 100 * get_group_id(0) + get_num_groups(1) * "
             "get_local_size(0)",
             [](int X, int Y) {
               return (Y % 20) + (100 * (X / 3)) + (2 * 3);
             }}}) {
    Kernel Fill = kernelOf(format(R"(
      kernel void k(global int *Out) {
        size_t X = get_global_id(0), Y = get_global_id(1);
        size_t Row = X - get_global_offset(0);
        Out[Row * get_global_size(1) + Y - get_global_offset(1)] =
            X * 100000 + Y * 1000 + %s;
      })",
                                  Source));
    Ints Expected;
    for (int X = 0; X < 9; ++X)
      for (int Y = 0; Y < 40; ++Y)
        Expected.push_back(((X + 5) * 100000) + ((Y + 7) * 1000) + Value(X, Y));
    Buffer Out = bufferOf(Ints(Expected.size()));
    Fill.run({{9, 40}, {3, 20}, {5, 7}}, Out);
    EXPECT_EQ(Out.read<int>(), Expected) << Source;
  }
}

TEST(Shortcuts, KernelsThatAreCompiledApartShareVariables) {
  constexpr int Kernels = 12;
  std::string Source = "global int Total = 1; global int *global At = &Total;";
  for (int Index = 0; Index < Kernels; ++Index)
    Source += format(
        "kernel void k%d(global int *Out) { *At *= 2; *Out = Total; }", Index);
  OwnedProgram Program = device().buildSource(Source, "-cl-std=CL3.0");
  Buffer Out = bufferOf({0});
  for (int Index = 0; Index < Kernels; ++Index) {
    Kernel(device(), Program.get(), format("k%d", Index)).run({{1}}, Out);
    EXPECT_EQ(Out.read<int>(), Ints{2 << Index});
  }
}

/// Quotients come from floating point, so the multiples of a divisor and their
/// neighbours are where they could be wrong.
template <class T> static void checkDivision(const char *Type) {
  Kernel Divide = kernelOf(format(R"(
    kernel void k(global %1$s *X, global %1$s *Out, %1$s Divisor) {
      size_t I = get_global_id(0);
      Out[I] = X[I] / Divisor;
      X[I] %%= Divisor;
    })",
                                  Type));
  std::mt19937_64 Random(1);
  auto AnySize = [&] { return T(int64_t(Random()) >> (Random() % 64)); };
  for (int Round = 0; Round < 300; ++Round) {
    T Divisor = AnySize();
    if (Divisor == 0 || (std::is_signed_v<T> && Divisor == T(-1)))
      continue;
    std::vector<T> Dividends = {std::numeric_limits<T>::min(),
                                std::numeric_limits<T>::max()};
    while (Dividends.size() < 200)
      Dividends.push_back(
          T(uint64_t(AnySize() / Divisor * Divisor) + (Random() % 3) - 1));
    std::vector<T> Quotients, Remainders;
    for (T Dividend : Dividends) {
      Quotients.push_back(Dividend / Divisor);
      Remainders.push_back(Dividend % Divisor);
    }
    size_t Size = Dividends.size() * sizeof(T);
    Buffer X(device(), Dividends.data(), Size),
        Out(device(), Dividends.data(), Size);
    Divide.run({{Dividends.size()}}, X, Out, Divisor);
    ASSERT_EQ(Out.read<T>(), Quotients) << Type << " " << Divisor;
    ASSERT_EQ(X.read<T>(), Remainders) << Type << " " << Divisor;
  }
}

/// The host's memory ends at the last cell, where a longer load would fault.
TEST(Shortcuts, WindowsStayWithinTheirObject) {
  constexpr int Cells = 1024, Items = 333;
  constexpr size_t Page = Cells * sizeof(int);
  auto *Pages = static_cast<int *>(
      mmap(nullptr, 3 * Page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  int *In = Pages + Cells;
  ASSERT_EQ(mprotect(In, Page, PROT_READ | PROT_WRITE), 0);
  std::iota(In, In + Cells, 0);
  OwnedMemory Guarded(
      OCL_CREATE(clCreateBuffer, context(), CL_MEM_USE_HOST_PTR, Page, In));
  Kernel Zoom = kernelOf(R"(
    kernel void k(global int *Out, global int *In, float From, float Step) {
      int I = get_global_id(0);
      Out[I] = In[clamp((int)(fabs(I - 100.0f) * Step + From), 0, 1023)];
    })");
  for (float From : {0, 900, 1023})
    for (float Step : {0.F, 0.25F, 0.875F, 1.F, 1.125F, 9.F, -0.5F, -1.F}) {
      Buffer Out = bufferOf(Ints(Items));
      Zoom.run({{Items}}, Out, Guarded.get(), From, Step);
      Ints Expected = sequence(Items);
      for (int &I : Expected)
        I = std::clamp(int((std::abs(I - 100) * Step) + From), 0, Cells - 1);
      EXPECT_EQ(Out.read<int>(), Expected) << From << " " << Step;
    }
}

TEST(Shortcuts, DivisionByOneDivisorIsExact) {
  checkDivision<int16_t>("short");
  checkDivision<uint16_t>("ushort");
  checkDivision<int32_t>("int");
  checkDivision<uint32_t>("uint");
  checkDivision<int64_t>("long");
  checkDivision<uint64_t>("ulong");
}
