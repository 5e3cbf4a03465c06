// Runs a program's kernels as the functions of a standalone object. OpenCL
// still keeps the memory, and describes the kernels of a program that it never
// runs.

#ifndef OCLC_UTESTS_HOST_STANDALONE_H
#define OCLC_UTESTS_HOST_STANDALONE_H

#include "Host/Kernel.h"

#include <functional>
#include <map>

namespace utest {

class Standalone {
public:
  /// Takes more options for oclc, and returns the object.
  using Compiler =
      std::function<std::string(const std::vector<std::string> &Options)>;

  /// Links the object into a library with `c++`, by way of its header. Until
  /// the next call, that runs the kernels of \p Twin, which has the same
  /// source.
  static void load(cl_program Twin, const Compiler &Compile);
  /// Null if the platform is to run \p Launched itself.
  static Standalone *of(cl_kernel Launched);

  /// As clSetKernelArg, which has accepted this.
  void set(cl_kernel Launched, unsigned Index, const void *Data, size_t Size);
  void run(cl_kernel Launched, cl_command_queue Queue, const Range &Items);

  Standalone(cl_program Twin, void *Library);
  Standalone(const Standalone &) = delete;
  ~Standalone();

private:
  cl_program Twin;
  void *Library;
  /// What each argument was set to. For local memory, its size.
  std::map<cl_kernel, std::vector<std::string>> Arguments;
};

} // namespace utest

#endif
