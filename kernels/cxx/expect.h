// Comes before the C++ kernels that hold their own expected values. They only
// record each value beside the expected one; utests/cxx_library.cpp compares.

#ifdef __OCLC_OPENCL_CXX__
#include <opencl_work_item>
using cl::get_global_id;
#endif

struct Record {
  int Line;
  // Relative. Negative for integers; otherwise the values are a float's bits.
  float Tolerance;
  long Actual, Expected;
};

struct Recorder {
  __global Record *Next;

  template <class A, class E>
  void add(int Line, A Actual, E Expected, float Tolerance) {
    if constexpr (__is_floating_point(E))
      *Next++ = {Line, Tolerance, as_int(float(Actual)),
                 as_int(float(Expected))};
    else
      *Next++ = {Line, -1, long(Actual), long(Expected)};
  }
  template <class V, class... E>
  void addEach(int Line, V Actual, E... Expected) {
    int I = 0;
    (add(Line, Actual[I++], Expected, 0), ...);
  }
};

#define EXPECT(ACTUAL, ...) Log.add(__LINE__, ACTUAL, __VA_ARGS__, 0)
#define EXPECT_NEAR(ACTUAL, EXPECTED, TOLERANCE)                               \
  Log.add(__LINE__, ACTUAL, EXPECTED, TOLERANCE)
// For the components of a vector or the elements of an array.
#define EXPECT_EACH(ACTUAL, ...) Log.addEach(__LINE__, ACTUAL, __VA_ARGS__)

// Begins a kernel, which END_TEST ends. It runs as one work-item, or as two
// groups of GroupSize. One is 1, and Zeros points to 64 of them for all.
#define TEST_OF_SIZE(NAME, SIZE)                                               \
  kernel __attribute__((reqd_work_group_size(SIZE, 1, 1))) void cxx_##NAME(    \
      __global Record *Records, int Capacity, __global int *Zeros, int One) {  \
    Recorder Log{Records + Capacity * get_global_id(0)};
#define TEST(NAME) TEST_OF_SIZE(NAME, 1)
#define GROUP_TEST(NAME) TEST_OF_SIZE(NAME, GroupSize)
#define END_TEST }

enum { GroupSize = 12 };
