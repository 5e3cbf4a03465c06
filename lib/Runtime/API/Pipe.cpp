// Entry points that create and describe pipes.

#include "Program/Device.h"
#include "Program/PipeABI.h"
#include "Runtime/API/Boundary.h"
#include "Runtime/API/MemoryFlags.h"
#include "Runtime/Core/Memory.h"

using namespace oclc;
using namespace oclc::runtime;

namespace {

/// The data of a pipe starts with this, and the slots follow.
struct PipeHead {
  PipeDescriptor Descriptor;
  PipeEnd Reader, Writer;
};

} // namespace

static Created<Memory> createPipe(Context &Owner, cl_mem_flags Flags,
                                  cl_uint PacketSize, cl_uint MaxPackets,
                                  const cl_pipe_properties *Properties) {
  constexpr cl_mem_flags Allowed = CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS;
  if (Flags & ~Allowed)
    return refuse(CL_INVALID_VALUE, "a pipe cannot have the flags {}",
                  Hex{Flags & ~Allowed});
  if (Status Error =
          checkProperties(copyProperties(Properties), {}, CL_INVALID_VALUE))
    return Error;
  if (PacketSize == 0 || PacketSize > device::MaxPipePacketSize ||
      MaxPackets == 0)
    return refuse(CL_INVALID_PIPE_SIZE,
                  "a pipe has at least 1 packet of 1 to {} bytes, not {} of {}",
                  device::MaxPipePacketSize, MaxPackets, PacketSize);
  if (Status Error = checkAllocationSize(size_t(MaxPackets) * PacketSize,
                                         CL_MEM_OBJECT_ALLOCATION_FAILURE))
    return Error;

  size_t Slots = std::bit_ceil<size_t>(MaxPackets);
  auto New =
      Ref<Memory>::make(Owner, CL_MEM_OBJECT_PIPE, Flags ? Flags : Allowed,
                        sizeof(PipeHead) + Slots * PacketSize);
  if (Status Error = New->allocate())
    return Error;
  if (Properties)
    New->Properties = {0};
  auto *Head = new (New->data()) PipeHead{};
  Head->Descriptor = {uintptr_t(&Head->Reader),
                      uintptr_t(&Head->Writer),
                      uintptr_t(Head + 1),
                      unsigned(Slots - 1),
                      MaxPackets,
                      PacketSize};
  return New;
}

cl_mem clCreatePipe(cl_context Handle, cl_mem_flags Flags, cl_uint PacketSize,
                    cl_uint MaxPackets, const cl_pipe_properties *Properties,
                    cl_int *ErrorOut) {
  return createIn<Context>(Handle, ErrorOut, [&](Context &Owner) {
    return createPipe(Owner, Flags, PacketSize, MaxPackets, Properties);
  });
}

static Status describePipe(Memory &Self, Reply R) {
  if (Status Error = Self.checkKind(MemoryKind::Pipe))
    return Error;
  const auto &Descriptor = *reinterpret_cast<PipeDescriptor *>(Self.data());
  switch (R.Name) {
  case CL_PIPE_PACKET_SIZE:
    return R.value<cl_uint>(Descriptor.PacketSize);
  case CL_PIPE_MAX_PACKETS:
    return R.value<cl_uint>(Descriptor.MaxPackets);
  case CL_PIPE_PROPERTIES:
    return R.list<cl_mem_properties>(Self.Properties);
  default:
    return R.unknown();
  }
}

cl_int clGetPipeInfo(cl_mem Handle, cl_pipe_info Name, size_t Capacity,
                     void *Out, size_t *SizeOut) {
  return answer<Memory>(Handle, {Name, Capacity, Out, SizeOut}, describePipe);
}
