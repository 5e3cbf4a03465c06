// What the runtime's tests share. They reach the runtime as any program does,
// through the ICD loader. Many change the state of their process, so each needs
// its own: run them with `./dev test -R runtime`.

#ifndef OCLC_TEST_RUNTIME_FIXTURE_H
#define OCLC_TEST_RUNTIME_FIXTURE_H

#include "Host/Error.h"
#include "Host/Kernel.h"
#include "Host/System.h"

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <gtest/gtest.h>
#include <numeric>
#include <span>
#include <thread>

/// Expects \p STATUS of a function whose last parameter, left out here, takes
/// it, and that the function creates nothing.
#define EXPECT_REFUSED(STATUS, FUNCTION, ...)                                  \
  do {                                                                         \
    cl_int Refusal = CL_SUCCESS;                                               \
    EXPECT_EQ(FUNCTION(__VA_ARGS__, &Refusal), nullptr);                       \
    EXPECT_EQ(Refusal, STATUS);                                                \
  } while (false)

/// The last three arguments of a command that waits for and gives no event.
#define NO_EVENTS 0, nullptr, nullptr

namespace utest {

using Ints = std::vector<int>;
using OwnedEvent = Owned<cl_event, clReleaseEvent>;

/// The option with which the test program only prints answerOf(AnswerSource).
inline constexpr char AnswerOption[] = "--answer";
/// A program that answers ANSWER, or 42 if the options do not define that.
extern const char *const AnswerSource;

/// Opens our device on first use, so that a test can set the environment
/// before. The test starts in an empty folder, with an empty cache below it.
const Device &device();
inline cl_context context() { return device().context(); }
inline cl_command_queue queue() { return device().queue(); }

/// Has device() use a copy of the runtime whose compiler is a shell script.
/// Each start of it adds a byte to the file "starts".
void useCompilerScript(const std::string &Commands);
/// The same, with a script that runs the real compiler.
void useWatchedCompiler();
inline constexpr char CompilerScript[] = "prefix/bin/oclc";

/// The result of a clGet...Info function. \p Keys are its leading arguments.
template <class T, class Getter, class... Key>
T query(Getter Function, Key... Keys) {
  T Value{};
  size_t Size = 0;
  // NOLINTBEGIN(bugprone-sizeof-expression): handles are pointers.
  checkStatus(Function(Keys..., sizeof(T), &Value, &Size), "a query");
  EXPECT_EQ(Size, sizeof(T));
  // NOLINTEND(bugprone-sizeof-expression)
  return Value;
}

template <class Getter, class... Key>
std::string queryString(Getter Function, Key... Keys) {
  std::string Text(1 << 16, '\0');
  checkStatus(Function(Keys..., Text.size(), Text.data(), nullptr), "a query");
  return Text.erase(Text.find('\0'));
}

/// 0, 1, 2 and so on.
Ints sequence(size_t Count);
Buffer bufferOf(const Ints &Values);
/// The first \p Count elements of a buffer.
Ints readInts(cl_mem Source, size_t Count);

/// A program that is not built yet.
OwnedProgram programOf(const std::string &Source);
cl_int build(const OwnedProgram &Program, const std::string &Options = "");
std::string logOf(const OwnedProgram &Program);
std::string binaryOf(const OwnedProgram &Program);

/// The kernel `k` of \p Source.
Kernel kernelOf(const std::string &Source, const std::string &Options = "");
/// What one work-item of the kernel `k(global int *)` writes.
int answerOf(const OwnedProgram &Built);
int answerOf(const std::string &Source, const std::string &Options = "");

OwnedQueue createQueue(cl_command_queue_properties Flags);
OwnedEvent createUserEvent();
cl_int statusOf(cl_event Event);

/// The number of entries of a folder.
size_t countFiles(const std::string &Folder);
/// Calls \p Body with 0 to \p Count - 1, each on a thread of its own.
void inParallel(unsigned Count, const std::function<void(unsigned)> &Body);

} // namespace utest

#endif
