// Entry points that create buffers, and those for any memory object.

#include "Runtime/API/Boundary.h"
#include "Runtime/API/MemoryFlags.h"
#include "Runtime/Core/Memory.h"
#include "Runtime/Core/Transfer.h"

using namespace oclc::runtime;

static Created<Memory> createBuffer(Context &Owner,
                                    std::vector<cl_mem_properties> Properties,
                                    cl_mem_flags Flags, size_t Size,
                                    void *HostPointer) {
  if (Status Error = checkProperties(
          Properties, {CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT}, CL_INVALID_PROPERTY))
    return Error;
  if (findProperty(Properties, CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT) > CL_TRUE)
    return refuse(CL_INVALID_PROPERTY,
                  "CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT is no boolean");
  if (Status Error = checkFlags(Flags))
    return Error;
  if (Status Error = checkAllocationSize(Size))
    return Error;
  if (Status Error = checkHostPointer(Flags, HostPointer))
    return Error;

  auto New = Ref<Memory>::make(Owner, CL_MEM_OBJECT_BUFFER, Flags, Size);
  New->Properties = std::move(Properties);
  if (Flags & CL_MEM_USE_HOST_PTR) {
    if (size_t Shared = Owner.Shared.bytesAt(HostPointer);
        Shared != 0 && Size > Shared)
      return refuse(CL_INVALID_BUFFER_SIZE,
                    "a buffer of {} bytes does not fit the {} that are left of "
                    "the shared allocation",
                    Size, Shared);
    New->useHostMemory(HostPointer);
  } else if (Status Error = New->allocate()) {
    return Error;
  } else if (HostPointer) {
    copyBox(Owner.Devices[0]->pool(), {New->data()},
            {static_cast<char *>(HostPointer)}, {Size});
  }
  return New;
}

static Created<Memory> createSubBuffer(Memory &Whole, cl_mem_flags Flags,
                                       cl_buffer_create_type Type,
                                       const cl_buffer_region *Region) {
  if (!Whole.isBuffer() || Whole.parent())
    return refuse(Memory::Invalid, "{} cannot have sub-buffers",
                  Whole.isBuffer() ? "a sub-buffer" : Whole.kindName());
  if (Status Error = inheritFlags(Flags, Whole.Flags))
    return Error;
  if (Type != CL_BUFFER_CREATE_TYPE_REGION)
    return refuse(CL_INVALID_VALUE, "the type {} of sub-buffer is unknown",
                  Hex{Type});
  if (Status Error = checkGiven(Region, "the region"))
    return Error;
  if (!fitsWithin(Region->origin, Region->size, Whole.Size))
    return refuse(
        CL_INVALID_VALUE,
        "a sub-buffer of {} bytes at offset {} does not fit a buffer of {}",
        Region->size, Region->origin, Whole.Size);
  if (Status Error = checkAllocationSize(Region->size))
    return Error;
  if (Region->origin % oclc::LaunchAlignment != 0)
    return refuse(CL_MISALIGNED_SUB_BUFFER_OFFSET,
                  "the offset {} is no multiple of {}", Region->origin,
                  oclc::LaunchAlignment);
  auto New = Ref<Memory>::make(*Whole.Owner, CL_MEM_OBJECT_BUFFER, Flags,
                               Region->size);
  New->viewPartOf(Whole, Region->origin);
  return New;
}

cl_mem clCreateBuffer(cl_context Handle, cl_mem_flags Flags, size_t Size,
                      void *HostPointer, cl_int *ErrorOut) {
  return createIn<Context>(Handle, ErrorOut, [&](Context &Owner) {
    return createBuffer(Owner, {}, Flags, Size, HostPointer);
  });
}

cl_mem clCreateBufferWithProperties(cl_context Handle,
                                    const cl_mem_properties *Properties,
                                    cl_mem_flags Flags, size_t Size,
                                    void *HostPointer, cl_int *ErrorOut) {
  return createIn<Context>(Handle, ErrorOut, [&](Context &Owner) {
    return createBuffer(Owner, copyProperties(Properties), Flags, Size,
                        HostPointer);
  });
}

cl_mem clCreateSubBuffer(cl_mem Handle, cl_mem_flags Flags,
                         cl_buffer_create_type Type, const void *Region,
                         cl_int *ErrorOut) {
  return createIn<Memory>(Handle, ErrorOut, [&](Memory &Whole) {
    return createSubBuffer(Whole, Flags, Type,
                           static_cast<const cl_buffer_region *>(Region));
  });
}

cl_int clRetainMemObject(cl_mem Handle) { return retainHandle<Memory>(Handle); }

cl_int clReleaseMemObject(cl_mem Handle) {
  return releaseHandle<Memory>(Handle);
}

cl_int clSetMemObjectDestructorCallback(cl_mem Handle,
                                        void (*Callback)(cl_mem, void *),
                                        void *UserData) {
  return callOn<Memory>(Handle, [&](Memory &Self) {
    return addDestructorCallback(Self, Callback, UserData);
  });
}

/// A sub-buffer has an address if its buffer does.
static Status describeAddress(Memory &Self, Reply R) {
  const Memory &Whole = Self.parent() ? *Self.parent() : Self;
  if (!Self.isBuffer() ||
      findProperty(Whole.Properties, CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT) !=
          CL_TRUE)
    return refuse(
        CL_INVALID_OPERATION,
        "the object is no buffer with CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT");
  return R.list<cl_ulong>(std::vector<cl_ulong>(Self.context().Devices.size(),
                                                uintptr_t(Self.data())));
}

static Status describeMemory(Memory &Self, Reply R) {
  Memory *Parent = Self.parent();
  void *HostPointer = Self.Flags & CL_MEM_USE_HOST_PTR ? Self.data() : nullptr;
  switch (R.Name) {
  case CL_MEM_TYPE:
    return R.value<cl_mem_object_type>(Self.Type);
  case CL_MEM_FLAGS:
    return R.value<cl_mem_flags>(Self.Flags);
  case CL_MEM_SIZE:
    return R.value<size_t>(Self.Size);
  case CL_MEM_HOST_PTR:
    return R.value<void *>(HostPointer);
  case CL_MEM_MAP_COUNT:
    return R.value<cl_uint>(Self.mappingCount());
  case CL_MEM_REFERENCE_COUNT:
    return R.value<cl_uint>(Self.references());
  case CL_MEM_CONTEXT:
    return R.value<cl_context>(Self.Owner->handle());
  case CL_MEM_ASSOCIATED_MEMOBJECT:
    return R.value<cl_mem>(Parent ? Parent->handle() : nullptr);
  case CL_MEM_OFFSET:
    return R.value<size_t>(Parent ? Self.data() - Parent->data() : 0);
  case CL_MEM_USES_SVM_POINTER:
    return R.value<cl_bool>(Self.Owner->Shared.bytesAt(HostPointer) != 0);
  case CL_MEM_DEVICE_ADDRESS_EXT:
    return describeAddress(Self, R);
  case CL_MEM_PROPERTIES:
    return R.list<cl_mem_properties>(Self.Properties);
  default:
    return R.unknown();
  }
}

cl_int clGetMemObjectInfo(cl_mem Handle, cl_mem_info Name, size_t Capacity,
                          void *Out, size_t *SizeOut) {
  return answer<Memory>(Handle, {Name, Capacity, Out, SizeOut}, describeMemory);
}
