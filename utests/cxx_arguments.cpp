// The host sets the pointer classes of OpenCL C++ as it does plain pointers.

#include "Framework/Collective.h"
#include "Host/System.h"

using namespace utest;

static void checkAny(Test &T, size_t Items, size_t GroupSize) {
  // About half of the groups get two equal neighbours.
  std::vector<cl_uint> Numbers(Items + 1);
  std::vector<bool> HasPair(Items / GroupSize + 1);
  for (size_t I = 0; I < Items; ++I) {
    bool Equal = T.random().below(2 * GroupSize) == 0;
    Numbers[I + 1] = Numbers[I] + !Equal;
    if (Equal)
      HasPair[I / GroupSize] = true;
  }
  Range Shape{{Items}, {GroupSize}};
  Buffer Out = T.output(UInt, Items);
  T.kernel().run(Shape, T.buffer(Numbers), Out);
  std::vector<cl_uint> Found = Out.read<cl_uint>();
  for (size_t I = 0; I < Items; ++I)
    OCL_ASSERT_EQUAL(Found[I], bool(HasPair[I / GroupSize]), "Found[%zu] of %s",
                     I, Shape.str().c_str());
}

static void testWorkGroupAny(Test &T) {
  size_t Largest = T.kernel().maxGroupSize();
  for (size_t Size : std::initializer_list<size_t>{1, 2, 7, 64, 100, Largest}) {
    if (Size > Largest)
      continue;
    checkAny(T, 12 * Size, Size);
    if (T.device().allowsRaggedGroups())
      checkAny(T, 12 * Size + Size / 2, Size);
  }
}

static void testPointers(Test &T) {
  struct {
    cl_char Padding;
    cl_int Factor;
  } By{0, 10};
  using Numbers = std::vector<cl_int>;
  Buffer Out = T.output(Int, 4), Whole = T.buffer(Numbers{1, 2, 3, 4});
  T.kernel().run({{4}, {4}}, cl_char(3), Out, By, T.buffer(Numbers{5, 6, 7, 8}),
                 LocalBytes{16}, cl_mem(), Whole, T.buffer(Numbers{100}));
  for (int I = 0; I < 4; ++I) {
    OCL_ASSERT_EQUAL(Out.read<cl_int>()[I], 83 - 10 * I, "Out[%d]", I);
    OCL_ASSERT_EQUAL(Whole.read<cl_int>()[I], 101 + I, "Whole[%d]", I);
  }
}

static void testPrintf(Test &T) {
  Buffer Status = T.output(Int, 1);
  CapturedOutput Output;
  T.kernel().run({{1}}, Status, cl_int(1));
  OCL_CALL(clFinish, T.device().queue());
  if (Output.text() != "1 two 3,4")
    failUnequal("the output", Output.text(), "1 two 3,4");
  OCL_ASSERT_EQUAL(Status.read<cl_int>()[0], 0, "the result of printf");
}

MAKE_UTESTS(cxx_arguments) {
  const Program *Kernels = addProgram({.File = "cxx/arguments.clcpp",
                                       .Standard = OpenCLCXX,
                                       .Needs = WorkGroupFunctions});
  addTest("cxx_work_group_any", Kernels, testWorkGroupAny);
  addTest("cxx_pointer_arguments", Kernels, testPointers);
  addTest("cxx_printf", Kernels, testPrintf);
}
