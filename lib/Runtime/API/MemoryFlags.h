// The rules for cl_mem_flags, which buffers and images share.

#ifndef OCLC_RUNTIME_API_MEMORYFLAGS_H
#define OCLC_RUNTIME_API_MEMORYFLAGS_H

#include "llvm/ADT/bit.h"

#include <CL/cl.h>
#include <optional>

namespace oclc::runtime {

inline constexpr cl_mem_flags KernelAccessFlags =
    CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
inline constexpr cl_mem_flags HostAccessFlags =
    CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
inline constexpr cl_mem_flags HostPointerFlags =
    CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;

inline bool areValidFlags(cl_mem_flags Flags) {
  cl_mem_flags Pointer = Flags & HostPointerFlags;
  return !(Flags & ~(KernelAccessFlags | HostAccessFlags | HostPointerFlags)) &&
         llvm::popcount(Flags & KernelAccessFlags) <= 1 &&
         llvm::popcount(Flags & HostAccessFlags) <= 1 &&
         (!(Pointer & CL_MEM_USE_HOST_PTR) || Pointer == CL_MEM_USE_HOST_PTR);
}

/// Whether a host pointer is given exactly if the flags call for one.
inline bool matchesHostPointer(cl_mem_flags Flags, const void *Pointer) {
  return bool(Flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) ==
         bool(Pointer);
}

/// The flags of an object that views the data of another. It may give up access
/// but not gain any, and inherits what it does not mention.
inline std::optional<cl_mem_flags> inheritFlags(cl_mem_flags Flags,
                                                cl_mem_flags Parent) {
  if (!areValidFlags(Flags) || (Flags & HostPointerFlags))
    return std::nullopt;
  for (cl_mem_flags Group : {KernelAccessFlags, HostAccessFlags})
    if (!(Flags & Group))
      Flags |= Parent & Group;
  cl_mem_flags Limits =
      Parent & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY |
                (Flags & CL_MEM_HOST_NO_ACCESS ? 0 : HostAccessFlags));
  if ((Flags & Limits) != Limits)
    return std::nullopt;
  return Flags | (Parent & HostPointerFlags);
}

} // namespace oclc::runtime

#endif
