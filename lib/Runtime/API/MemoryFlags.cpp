#include "Runtime/API/MemoryFlags.h"

#include "Runtime/Core/Platform.h"
#include "llvm/ADT/bit.h"

namespace oclc::runtime {

static constexpr cl_mem_flags HostAccessFlags =
    CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
static constexpr cl_mem_flags HostPointerFlags =
    CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;

Status checkFlags(cl_mem_flags Flags) {
  if (cl_mem_flags Unknown = Flags & ~(KernelAccessFlags | HostAccessFlags |
                                       HostPointerFlags | CL_MEM_IMMUTABLE_EXT))
    return refuse(CL_INVALID_VALUE, "the memory flags {} are unknown",
                  Hex{Unknown});
  // Of each of these sets, there may be one.
  static constexpr cl_mem_flags Exclusive[] = {
      KernelAccessFlags,
      HostAccessFlags,
      CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR,
      CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR,
      CL_MEM_IMMUTABLE_EXT | CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY,
      CL_MEM_IMMUTABLE_EXT | CL_MEM_HOST_WRITE_ONLY};
  for (cl_mem_flags Set : Exclusive)
    if (llvm::popcount(Flags & Set) > 1)
      return refuse(CL_INVALID_VALUE, "the memory flags {} exclude each other",
                    Hex{Flags & Set});
  return {};
}

Status checkHostPointer(cl_mem_flags Flags, const void *Pointer) {
  bool Wanted = Flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
  if (!Wanted && (Flags & CL_MEM_IMMUTABLE_EXT))
    return refuse(CL_INVALID_VALUE,
                  "an immutable object needs CL_MEM_USE_HOST_PTR or "
                  "CL_MEM_COPY_HOST_PTR");
  return require(
      Wanted == bool(Pointer), CL_INVALID_HOST_PTR,
      "the host pointer is {} CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR",
      Pointer ? "given without" : "null despite");
}

Status inheritFlags(cl_mem_flags &Flags, cl_mem_flags Parent) {
  if (Status Error = checkFlags(Flags))
    return Error;
  if (Flags & HostPointerFlags)
    return refuse(
        CL_INVALID_VALUE,
        "an object that is made from another cannot have the flags {}",
        Hex{Flags & HostPointerFlags});
  for (cl_mem_flags Group :
       {KernelAccessFlags | CL_MEM_IMMUTABLE_EXT, HostAccessFlags})
    if (!(Flags & Group))
      Flags |= Parent & Group;
  cl_mem_flags Limits =
      Parent & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY |
                (Flags & CL_MEM_HOST_NO_ACCESS ? 0 : HostAccessFlags));
  cl_mem_flags Implied = Flags & CL_MEM_IMMUTABLE_EXT ? CL_MEM_READ_ONLY : 0;
  if (((Flags | Implied) & Limits) != Limits)
    return refuse(CL_INVALID_VALUE,
                  "the flags {} allow more than the flags {} of the object "
                  "that it is made from",
                  Hex{Flags}, Hex{Parent});
  Flags |= Parent & (HostPointerFlags | CL_MEM_IMMUTABLE_EXT);
  return checkFlags(Flags);
}

Status checkAllocationSize(size_t Size, cl_int Code) {
  uint64_t Limit = Machine::get().MaxAllocation;
  return require(Size != 0 && Size <= Limit, Code,
                 "an allocation has 1 to {} bytes, not {}", Limit, Size);
}

} // namespace oclc::runtime
