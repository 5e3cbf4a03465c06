// The rules for cl_mem_flags and sizes, which all kinds of memory share.

#ifndef OCLC_RUNTIME_API_MEMORYFLAGS_H
#define OCLC_RUNTIME_API_MEMORYFLAGS_H

#include "Runtime/Core/Status.h"

namespace oclc::runtime {

inline constexpr cl_mem_flags KernelAccessFlags =
    CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;

Status checkFlags(cl_mem_flags Flags);

/// A host pointer is given exactly if the flags call for one.
Status checkHostPointer(cl_mem_flags Flags, const void *Pointer);

/// Completes the flags of an object that views the data of another. It may give
/// up access but not gain any, and inherits what it does not mention.
Status inheritFlags(cl_mem_flags &Flags, cl_mem_flags Parent);

Status checkAllocationSize(size_t Size, cl_int Code = CL_INVALID_BUFFER_SIZE);

} // namespace oclc::runtime

#endif
