// Entry points that create buffers, and those for any memory object.

#include "Runtime/API/Boundary.h"
#include "Runtime/API/MemoryFlags.h"
#include "Runtime/Core/Memory.h"
#include "Runtime/Core/Platform.h"
#include "Runtime/Core/Transfer.h"

using namespace oclc::runtime;

static Created<Memory> createBuffer(Context *Owner,
                                    const cl_mem_properties *Properties,
                                    cl_mem_flags Flags, size_t Size,
                                    void *HostPointer) {
  if (!Owner)
    return Context::Invalid;
  if (Properties && *Properties != 0)
    return CL_INVALID_PROPERTY;
  if (!areValidFlags(Flags))
    return CL_INVALID_VALUE;
  if (Size == 0 || Size > Device::get().MaxAllocation)
    return CL_INVALID_BUFFER_SIZE;
  if (!matchesHostPointer(Flags, HostPointer))
    return CL_INVALID_HOST_PTR;

  auto New = Ref<Memory>::make(*Owner, CL_MEM_OBJECT_BUFFER, Flags, Size);
  New->HasPropertyList = Properties;
  if (Flags & CL_MEM_USE_HOST_PTR) {
    if (size_t Shared = Owner->sharedBytesAt(HostPointer);
        Shared != 0 && Size > Shared)
      return CL_INVALID_BUFFER_SIZE;
    New->useHostMemory(HostPointer);
  } else if (!New->allocate()) {
    return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  } else if (HostPointer) {
    copyBox({New->data()}, {static_cast<char *>(HostPointer)}, {Size});
  }
  return New;
}

static Created<Memory> createSubBuffer(Memory *Whole, cl_mem_flags Flags,
                                       cl_buffer_create_type Type,
                                       const cl_buffer_region *Region) {
  if (!Whole || !Whole->isBuffer() || Whole->parent())
    return Memory::Invalid;
  std::optional<cl_mem_flags> Inherited = inheritFlags(Flags, Whole->Flags);
  if (!Inherited || Type != CL_BUFFER_CREATE_TYPE_REGION || !Region ||
      !fitsWithin(Region->origin, Region->size, Whole->Size))
    return CL_INVALID_VALUE;
  if (Region->size == 0)
    return CL_INVALID_BUFFER_SIZE;
  if (Region->origin % oclc::LaunchAlignment != 0)
    return CL_MISALIGNED_SUB_BUFFER_OFFSET;
  auto New = Ref<Memory>::make(*Whole->Owner, CL_MEM_OBJECT_BUFFER, *Inherited,
                               Region->size);
  New->viewPartOf(*Whole, Region->origin);
  return New;
}

cl_mem clCreateBuffer(cl_context Owner, cl_mem_flags Flags, size_t Size,
                      void *HostPointer, cl_int *ErrorOut) {
  return clCreateBufferWithProperties(Owner, nullptr, Flags, Size, HostPointer,
                                      ErrorOut);
}

cl_mem clCreateBufferWithProperties(cl_context Owner,
                                    const cl_mem_properties *Properties,
                                    cl_mem_flags Flags, size_t Size,
                                    void *HostPointer, cl_int *ErrorOut) {
  return deliver(
      createBuffer(Context::from(Owner), Properties, Flags, Size, HostPointer),
      ErrorOut);
}

cl_mem clCreateSubBuffer(cl_mem Whole, cl_mem_flags Flags,
                         cl_buffer_create_type Type, const void *Region,
                         cl_int *ErrorOut) {
  return deliver(createSubBuffer(Memory::from(Whole), Flags, Type,
                                 static_cast<const cl_buffer_region *>(Region)),
                 ErrorOut);
}

cl_int clRetainMemObject(cl_mem Handle) { return retainHandle<Memory>(Handle); }

cl_int clReleaseMemObject(cl_mem Handle) {
  return releaseHandle<Memory>(Handle);
}

cl_int clSetMemObjectDestructorCallback(cl_mem Handle,
                                        void (*Callback)(cl_mem, void *),
                                        void *UserData) {
  return addDestructorCallback<Memory>(Handle, Callback, UserData);
}

cl_int clGetMemObjectInfo(cl_mem Handle, cl_mem_info Name, size_t Capacity,
                          void *Out, size_t *SizeOut) {
  Memory *Self = Memory::from(Handle);
  if (!Self)
    return Memory::Invalid;
  Memory *Parent = Self->parent();
  void *HostPointer =
      Self->Flags & CL_MEM_USE_HOST_PTR ? Self->data() : nullptr;
  Reply R{Capacity, Out, SizeOut};
  switch (Name) {
  case CL_MEM_TYPE:
    return R.value<cl_mem_object_type>(Self->Type);
  case CL_MEM_FLAGS:
    return R.value<cl_mem_flags>(Self->Flags);
  case CL_MEM_SIZE:
    return R.value<size_t>(Self->Size);
  case CL_MEM_HOST_PTR:
    return R.value<void *>(HostPointer);
  case CL_MEM_MAP_COUNT:
    return R.value<cl_uint>(Self->mappingCount());
  case CL_MEM_REFERENCE_COUNT:
    return R.value<cl_uint>(Self->references());
  case CL_MEM_CONTEXT:
    return R.value<cl_context>(Self->Owner->handle());
  case CL_MEM_ASSOCIATED_MEMOBJECT:
    return R.value<cl_mem>(Parent ? Parent->handle() : nullptr);
  case CL_MEM_OFFSET:
    return R.value<size_t>(Parent ? Self->data() - Parent->data() : 0);
  case CL_MEM_USES_SVM_POINTER:
    return R.value<cl_bool>(Self->Owner->sharedBytesAt(HostPointer) != 0);
  case CL_MEM_PROPERTIES:
    return Self->HasPropertyList ? R.value<cl_mem_properties>(0) : R.bytes({});
  default:
    return CL_INVALID_VALUE;
  }
}
