// Kernels of the kinds that compilers for SIMD machines get wrong, in groups of
// many shapes. Each is compared with its twin: the same source, compiled for
// the host and run one work-item at a time.

#include "Framework/HostGroup.h"
#include "Framework/UTest.h"

using namespace utest;

using Twin = void(uint32_t *Out, const uint32_t *In, uint32_t *Tile,
                  uint32_t N);

static void compare(Test &T, Twin *OnHost, const Range &Shape, cl_uint N) {
  size_t Items = product(Shape.Global), GroupSize = product(Shape.Local);
  std::vector<cl_uint> In(Items), Expected(4 * Items), Tile(GroupSize);
  for (cl_uint &Value : In)
    Value = T.random().bits();
  Buffer Out = T.buffer(Expected);
  T.kernel().run(Shape, Out, T.buffer(In),
                 LocalBytes{GroupSize * sizeof(cl_uint)}, N);
  host::runRange(Shape,
                 [&] { OnHost(Expected.data(), In.data(), Tile.data(), N); });
  std::vector<cl_uint> Actual = Out.read<cl_uint>();
  for (size_t I = 0; I < Actual.size(); ++I)
    OCL_ASSERT_EQUAL(Actual[I], Expected[I],
                     "Out[4 * %zu + %zu], with In[%zu] = %u and N = %u, in %s",
                     I / 4, I % 4, I / 4, In[I / 4], N, Shape.str().c_str());
}

static void testTwin(Test &T, Twin *OnHost) {
  const Range Shapes[] = {{{3}, {1}},
                          {{21}, {7}, {5}},
                          {{48}, {16}},
                          {{34}, {17}},
                          {{128}, {64}},
                          {{262}, {131}, {4000}},
                          {{2, 18}, {1, 9}},
                          {{64, 8}, {32, 4}, {3, 900}},
                          {{6, 5, 4}, {3, 5, 2}, {1, 2, 3}},
                          {{1024}, {1024}}};
  size_t Limit = T.kernel().maxGroupSize();
  for (int Round = 0; Round < (T.thorough() ? 50 : 1); ++Round)
    for (const Range &Shape : Shapes)
      for (cl_uint N : {0, 1, 2, 5, 12})
        if (size_t Size = product(Shape.Local);
            Size <= Limit && (Size < 1024 || N == 5))
          compare(T, OnHost, Shape, N);
}

/// The program of the file that is being included.
static const Program *CurrentFile;

#define TWINS_OF(FILE)                                                         \
  MAKE_UTESTS(FILE) { CurrentFile = addProgram({"twin.h " #FILE ".cl"}); }

#define TWIN(NAME)                                                             \
  static Twin compiler_##NAME;                                                 \
  MAKE_UTESTS(NAME) {                                                          \
    addTest("compiler_" #NAME, CurrentFile,                                    \
            [](Test &T) { testTwin(T, compiler_##NAME); });                    \
  }                                                                            \
  static void compiler_##NAME(TWIN_PARAMETERS)

using namespace utest::host;
using uchar = unsigned char;
#define global
#define local
#define constant const

#include "../kernels/twin.h"

TWINS_OF(compiler_divergence)
#include "../kernels/compiler_divergence.cl"
TWINS_OF(compiler_barrier)
#include "../kernels/compiler_barrier.cl"
TWINS_OF(compiler_private_data)
#include "../kernels/compiler_private_data.cl"
