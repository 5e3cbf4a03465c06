// A workload's memory and kernels on a device.
#pragma once

#include "Workloads/Workloads.h"

namespace bench {

class Execution {
public:
  Execution(const utest::Device &Target, const Workload &Work, double Scale);

  const Job &plan() const { return Plan; }
  cl_mem memory(size_t Index) const { return Memories[Index].get(); }

  /// Makes a kernel object for each launch, and sets its arguments.
  void bind(cl_program Program, const std::string &Name);
  void unbind();

  /// Undoes what a run has changed in place.
  void restore();
  /// Enqueues the launches \p Repeats times, and waits for them.
  void run(unsigned Repeats);
  /// Fails if a result is wrong.
  void check(bool Thorough) const;

private:
  cl_mem create(Job::Memory &Data) const;
  std::vector<char> read(size_t Index) const;

  const utest::Device &Target;
  Job Plan;
  std::vector<utest::OwnedMemory> Memories;
  std::vector<utest::Kernel> Kernels;
  std::vector<utest::Range> Ranges;
};

} // namespace bench
