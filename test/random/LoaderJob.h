#pragma once

#include <string>
#include <vector>

namespace fuzz {

struct LoaderArgument {
  enum { Value, Buffer, Local, Twin } Kind;
  /// Of a value or a buffer.
  std::string Bytes;
  /// The size of local memory, or which of the buffers a twin repeats.
  size_t Number = 0;
};

/// Local and Offset may be empty.
struct LoaderCall {
  std::string Kernel;
  std::vector<size_t> Global, Local, Offset;
  std::vector<LoaderArgument> Arguments;
};

/// Makes the loader's input from a program binary that holds the kernels. On
/// failure, returns false and leaves the reason in \p Job.
bool makeLoaderJob(const std::string &Binary,
                   const std::vector<LoaderCall> &Calls, std::string &Job);

} // namespace fuzz
