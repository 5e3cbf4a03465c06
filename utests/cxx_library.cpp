// The C++ languages and their library, by kernels that hold their own expected
// values. kernels/cxx/expect.h has the other side.

#include "Framework/Collective.h"
#include "Host/System.h"

#include <cmath>

using namespace utest;

namespace {

struct Record {
  cl_int Line;
  cl_float Tolerance;
  cl_long Actual, Expected;
};

struct Row {
  const char *File;
  std::vector<const char *> Standards;
  /// The kernels without "cxx_", separated by spaces.
  const char *Tests;
  std::string Needs;
};

} // namespace

static std::string quoteLine(const std::string &File, int Line) {
  std::string Text = readFile(kernelFolder() + "/" + File);
  size_t Begin = 0;
  for (int Passed = 1; Passed < Line; ++Passed)
    Begin = Text.find('\n', Begin) + 1;
  Begin = Text.find_first_not_of(' ', Begin);
  return format("%s:%d: ", File.c_str(), Line) +
         Text.substr(Begin, Text.find('\n', Begin) - Begin);
}

static void compare(const Record &R, const std::function<std::string()> &What) {
  if (R.Tolerance < 0) {
    OCL_ASSERT_EQUAL(R.Actual, R.Expected, "%s", What().c_str());
    return;
  }
  Scalar Actual = Float.wrap(R.Actual), Expected = Float.wrap(R.Expected);
  if (!(std::fabs(Actual.real() - Expected.real()) <=
        R.Tolerance * std::fabs(Expected.real())))
    failUnequal(What(), Actual.str(), Expected.str());
}

static void checkRecords(Test &T, const std::string &File,
                         const std::string &Name) {
  constexpr cl_int Capacity = 1024;
  Kernel Launcher = T.kernel(Name);
  size_t Group[3];
  OCL_CALL(clGetKernelWorkGroupInfo, Launcher.get(), T.device().id(),
           CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof Group, Group, nullptr);
  size_t Items = Group[0] == 1 ? 1 : 2 * Group[0];
  Buffer Log = T.buffer(std::vector<Record>(Items * Capacity));
  Launcher.run({{Items}, {Group[0]}}, Log, Capacity,
               T.buffer(std::vector<cl_int>(64)), cl_int(1));

  std::vector<Record> Records = Log.read<Record>();
  size_t Total = 0;
  for (size_t Item = 0; Item < Items; ++Item) {
    const Record *Own = &Records[Item * Capacity];
    OCL_ASSERT(Own[0].Line != 0 && Own[Capacity - 1].Line == 0);
    for (size_t I = 0; Own[I].Line; ++I, ++Total)
      compare(Own[I], [&] {
        return quoteLine(File, Own[I].Line) +
               format("\nvalue %zu of work-item %zu", I, Item);
      });
  }
  T.Note = format("%zu values", Total);
}

MAKE_UTESTS(cxx_library) {
  const std::string AllFloats = "cl_khr_fp16 cl_khr_fp64";
  const Row Rows[] = {
      {"for_opencl",
       {"CLC++2021", "CLC++1.0"},
       "templates constexpr qualified_members lambdas references lifetime "
       "virtual_bases other_features"},
      {"program_scope",
       {"CLC++2021", "CLC++1.0", OpenCLCXX},
       "program_scope_objects"},
      {"language",
       {OpenCLCXX},
       "free_names vector_constructors vector_truth bool_vectors attributes "
       "def"},
      {"memory",
       {OpenCLCXX},
       "pointer_classes storage_classes constant_class address_queries"},
      {"groups",
       {OpenCLCXX},
       "work_item barrier work_group sub_group",
       std::string(WorkGroupFunctions) + " " + SubGroups},
      {"atomic",
       {OpenCLCXX},
       "atomic_32 atomic_64 atomic_contention",
       "cl_khr_fp64 cl_khr_int64_base_atomics cl_khr_int64_extended_atomics"},
      {"math",
       {OpenCLCXX},
       "math fast_math math_constants integer common_and_geometric",
       AllFloats},
      {"vectors",
       {OpenCLCXX},
       "relational convert reinterpret load_store stored_operands "
       "vector_utility",
       AllFloats},
      {"utilities",
       {OpenCLCXX, "CLC++2021"},
       "array utility limits",
       AllFloats},
      {"type_traits",
       {OpenCLCXX, "CLC++2021"},
       "type_categories type_properties type_transformations opencl_traits",
       "cl_khr_fp16"}};

  for (const Row &R : Rows)
    for (std::string Standard : R.Standards) {
      std::string File = format("cxx/%s.clcpp", R.File);
      const Program *Kernels = addProgram({.File = "cxx/expect.h " + File,
                                           .Standard = Standard,
                                           .Needs = R.Needs});
      std::string Prefix = Standard == OpenCLCXX    ? "cxx_"
                           : Standard == "CLC++1.0" ? "clcpp1_"
                                                    : "clcpp2021_";
      for (const std::string &Name : splitWords(R.Tests))
        addTest(Prefix + Name, Kernels,
                [=](Test &T) { checkRecords(T, File, "cxx_" + Name); });
    }
}
