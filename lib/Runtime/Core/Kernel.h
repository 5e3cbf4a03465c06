// A kernel object: one kernel of a program, with its current arguments.

#ifndef OCLC_RUNTIME_CORE_KERNEL_H
#define OCLC_RUNTIME_CORE_KERNEL_H

#include "Launch/GroupSize.h"
#include "Runtime/Core/Memory.h"
#include "Runtime/Core/Program.h"

namespace oclc::runtime {

class Kernel
    : public Object<Kernel, cl_kernel, Tag::Kernel, CL_INVALID_KERNEL> {
public:
  struct Binding {
    bool IsSet = false;
    /// Not counted: the specification forbids a kernel to retain its arguments.
    cl_mem Bound = nullptr;
    uint64_t LocalSize = 0;
    cl_command_queue BoundQueue = nullptr;
  };
  struct ArgumentSet {
    /// The argument block, but for memory objects and `local` arguments.
    std::vector<char> Block;
    std::vector<Binding> Bindings;
  };

  static Created<Kernel> create(Program &Parent, llvm::StringRef Name);
  /// A new kernel object with the same arguments.
  Ref<Kernel> clone() const;
  Kernel(Program &Parent, std::shared_ptr<const LoadedKernel> Code);
  ~Kernel() { Parent->detach(); }

  const KernelInfo &info() const { return Code->Info; }
  uint64_t maxGroupSize() const { return oclc::maxGroupSize(info()); }
  /// Of the size of a work-group.
  size_t preferredMultiple() const {
    return size_t(info().SubGroupSize) * (info().RequiredSubGroupSize ? 1 : 2);
  }
  /// As in "argument 2 of 'reduce' (int n)".
  std::string argumentName(cl_uint Index) const;
  Status checkIndex(cl_uint Index) const;

  /// As clSetKernelArg.
  Status setArgument(cl_uint Index, size_t Size, const void *Value);
  Status setSharedPointer(cl_uint Index, const void *Pointer);
  /// As clSetKernelExecInfo.
  Status setExecutionInfo(cl_kernel_exec_info Name, size_t Size,
                          const void *Value);

  /// The kernel's own local variables and its `local` arguments.
  uint64_t localMemorySize() const;

  const Ref<Program> Parent;
  /// Keeps the executable loaded.
  const std::shared_ptr<const LoadedKernel> Code;
  ArgumentSet Arguments;

private:
  template <class T>
  Status checkObject(cl_uint Index, typename T::Handle Handle) const;
  Status setSampler(cl_uint Index, cl_sampler Handle);
  Status setQueue(cl_uint Index, cl_command_queue Handle);
  Status setMemory(cl_uint Index, cl_mem Handle);
  void store(cl_uint Index, const void *Bytes);
};

} // namespace oclc::runtime

#endif
