// What a test is written with: registration, its context, and assertions.
// docs/utests.md has examples.

#ifndef OCLC_UTESTS_FRAMEWORK_UTEST_H
#define OCLC_UTESTS_FRAMEWORK_UTEST_H

#include "Framework/Type.h"
#include "Host/Error.h"
#include "Host/Kernel.h"

#include <functional>

/// Registers `void FUNCTION(Test &)` under its own name. The other arguments
/// initialise its Program.
#define MAKE_UTEST_FROM_FUNCTION(FUNCTION, ...)                                \
  MAKE_UTESTS(FUNCTION) {                                                      \
    ::utest::addTest(#FUNCTION, ::utest::addProgram({__VA_ARGS__}), FUNCTION); \
  }

/// Begins a function that registers the tests of a table at start-up.
#define MAKE_UTESTS(FAMILY)                                                    \
  static void register_##FAMILY();                                             \
  static const bool Registered_##FAMILY = (register_##FAMILY(), true);         \
  static void register_##FAMILY()

#define OCL_ASSERT(CONDITION)                                                  \
  ((CONDITION) ? void()                                                        \
               : ::utest::fail("%s:%d: %s is false", __FILE_NAME__, __LINE__,  \
                               #CONDITION))

/// Compares two integers. The message is a printf format and its arguments,
/// and should name the inputs.
#define OCL_ASSERT_EQUAL(ACTUAL, EXPECTED, ...)                                \
  do {                                                                         \
    ::utest::Wide ActualValue = (ACTUAL), ExpectedValue = (EXPECTED);          \
    if (ActualValue != ExpectedValue)                                          \
      ::utest::failUnequal(::utest::format(__VA_ARGS__), ActualValue,          \
                           ExpectedValue);                                     \
  } while (false)

/// The same for two Scalars. Any NaN matches any other.
#define OCL_ASSERT_MATCHES(ACTUAL, EXPECTED, ...)                              \
  do {                                                                         \
    ::utest::Scalar ActualValue = (ACTUAL), ExpectedValue = (EXPECTED);        \
    if (!ActualValue.matches(ExpectedValue))                                   \
      ::utest::failUnequal(::utest::format(__VA_ARGS__), ActualValue.str(),    \
                           ExpectedValue.str());                               \
  } while (false)

namespace utest {

inline constexpr const char *OpenCLC3 = "CL3.0";
inline constexpr const char *OpenCLCXX = "c++";

/// A test's kernels. They are declared apart from its body, so that they can be
/// compiled without a device, and built once for the tests that share them.
struct Program {
  /// A file in kernels/, or none, or several with spaces between.
  /// kernels/prelude.h comes first.
  std::string File;
  /// Source that follows the file, usually uses of its macros.
  std::string Text;
  /// The value of -cl-std, or none for OpenCL C 1.2.
  std::string Standard;
  /// Other build options.
  std::string Options;
  /// The extensions and OpenCL C features without which the test is skipped,
  /// separated by spaces.
  std::string Needs;
  /// Whether the code that oclc makes for GPUs has all that it needs.
  bool RunsOnGPUs = true;

  /// Adds the extension that T needs.
  Program &uses(const Type &T);
};

/// Thrown by Test::skip.
struct Skip {
  std::string Reason;
};

/// What a running test can reach.
class Test {
public:
  Test(const std::string &Name, const Device &Target, cl_program Built,
       uint64_t Seed, bool Thorough);

  const std::string &name() const { return Name; }
  const Device &device() const { return Target; }
  bool thorough() const { return Thorough; }
  uint64_t seed() const { return Seed; }
  /// Depends on the seed and the test's name alone.
  Random &random() { return Source; }

  /// The kernel that is named like the test.
  Kernel kernel() const { return kernel(Name); }
  Kernel kernel(const std::string &KernelName) const;

  Buffer buffer(const Array &Values) const;
  template <typename T> Buffer buffer(const std::vector<T> &Values) const {
    return {Target, Values.data(), Values.size() * sizeof(T)};
  }
  /// A buffer of Size unwritten elements.
  Buffer output(const Type &Of, size_t Size) const;
  static Array read(const Buffer &From, const Type &Of);

  /// Ends the test for a limit of the device.
  [[noreturn]] static void skip(const std::string &Reason);

  /// A line that --verbose prints after the test's result.
  std::string Note;

private:
  const std::string &Name;
  const Device &Target;
  cl_program Built;
  uint64_t Seed;
  bool Thorough;
  Random Source;
};

struct TestCase {
  std::string Name;
  const Program *Kernels;
  std::function<void(Test &)> Body;
};

/// Keeps a program for as long as the process lives.
Program *addProgram(Program Kernels);
/// Tests that share a program should be added one after another.
void addTest(std::string Name, const Program *Kernels,
             std::function<void(Test &)> Body);
const std::vector<TestCase> &allTests();

/// Tests that share a program, each with a kernel that a macro makes.
class KernelSet {
public:
  explicit KernelSet(Program Base) : Kernels(*addProgram(std::move(Base))) {}

  /// Adds the test, and the line `Macro(Name, Arguments...)` to the program.
  void add(const std::string &Name, const char *Macro,
           std::initializer_list<std::string> Arguments,
           std::function<void(Test &)> Body);

  Program &Kernels;
};

/// "compiler_<Builtin>_<type>".
std::string testName(const std::string &Builtin, const Type &T,
                     unsigned Width = 1);
std::string replaceAll(std::string Text, std::string_view From,
                       std::string_view To);

[[noreturn]] void failUnequal(const std::string &What,
                              const std::string &Actual,
                              const std::string &Expected);
[[noreturn]] void failUnequal(const std::string &What, Wide Actual,
                              Wide Expected);

} // namespace utest

#endif
