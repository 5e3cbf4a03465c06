// Workloads that are calls of ordinary functions. Each has a source in OpenCL C
// and one in ISPC, in bench/kernels/ispc, with the same functions and
// arguments.
#pragma once

#include "Workloads/Job.h"

#include <array>

namespace bench {

/// A Job whose work is done by the functions of a shared library.
class Calls : public Job {
public:
  /// A function takes an oclc_range first if \p AreKernels. One in ISPC finds
  /// its range from the other arguments.
  Calls(double Scale, const std::string &Path, bool AreKernels);

  template <typename... Types>
  void call(const char *Name, std::array<size_t, 3> Global, Types... Given) {
    add(find(Name), {Global}, place(Given)...);
  }

  /// Undoes what a run has changed in place.
  void restore();
  void run() const;
  /// Fails if a result is wrong.
  void check(bool Thorough);

private:
  struct KernelRange {
    std::array<size_t, 3> Global, Local, Offset;
  };
  struct alignas(64) CacheLine {
    char Bytes[64];
  };

  template <typename... Types>
  void add(void *Function, KernelRange Extent, Types... Values) {
    using Kernel = int(const KernelRange *, Types...);
    if (AreKernels)
      Steps.push_back([=] {
        return reinterpret_cast<Kernel *>(Function)(&Extent, Values...);
      });
    else
      Steps.push_back([=] {
        reinterpret_cast<void (*)(Types...)>(Function)(Values...);
        return 0;
      });
  }

  template <typename T> void *place(Array<T> Data) { return copy(Data.Index); }
  template <typename T> T place(T Value) { return Value; }

  void *find(const char *Name) const;
  /// The copy of a memory on which the functions work.
  void *copy(size_t Index);

  void *Library;
  bool AreKernels;
  std::vector<std::vector<CacheLine>> Copies;
  std::vector<std::function<int()>> Steps;
};

void mandelbrotCalls(Calls &J);
void noiseCalls(Calls &J);
void occlusionCalls(Calls &J);
void volumeCalls(Calls &J);

void optionCalls(Calls &J);
void stencilCalls(Calls &J);
void productCalls(Calls &J);
void sortCalls(Calls &J);

} // namespace bench
