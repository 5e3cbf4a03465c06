// Entry points that split a device, and that count the references to its parts.

#include "Runtime/API/Boundary.h"
#include "Runtime/Core/Platform.h"

using namespace llvm;
using namespace oclc::runtime;

namespace {

struct Partition {
  std::vector<Units> Parts;
  /// As CL_DEVICE_PARTITION_TYPE gives it, but for the zero that ends it.
  std::vector<cl_device_partition_property> Type;
};

} // namespace

static Status splitEqually(ArrayRef<unsigned> Whole,
                           cl_device_partition_property Size, Partition &Out) {
  if (Size <= 0)
    return refuse(CL_INVALID_VALUE, "a sub-device cannot have {} compute units",
                  Size);
  if (size_t(Size) >= Whole.size())
    return refuse(
        size_t(Size) == Whole.size() ? CL_DEVICE_PARTITION_FAILED
                                     : CL_INVALID_DEVICE_PARTITION_COUNT,
        "a device of {} compute units cannot be split into parts of {}",
        Whole.size(), Size);
  for (; Whole.size() >= size_t(Size); Whole = Whole.drop_front(Size))
    Out.Parts.push_back(Whole.take_front(Size));
  Out.Type.push_back(Size);
  return {};
}

static Status splitByCounts(ArrayRef<unsigned> Whole,
                            const cl_device_partition_property *Counts,
                            Partition &Out) {
  for (; *Counts != CL_DEVICE_PARTITION_BY_COUNTS_LIST_END; ++Counts) {
    if (size_t(*Counts) > Whole.size())
      return refuse(
          CL_INVALID_DEVICE_PARTITION_COUNT,
          "sub-device {} is to have {} compute units, but {} are left",
          Out.Parts.size(), *Counts, Whole.size());
    Out.Parts.push_back(Whole.take_front(*Counts));
    Whole = Whole.drop_front(*Counts);
    Out.Type.push_back(*Counts);
  }
  Out.Type.push_back(CL_DEVICE_PARTITION_BY_COUNTS_LIST_END);
  return require(!Out.Parts.empty(), CL_INVALID_DEVICE_PARTITION_COUNT,
                 "the list of counts is empty");
}

static Status splitByDomain(const Units &Whole,
                            cl_device_affinity_domain Domain, Partition &Out) {
  constexpr cl_device_affinity_domain Next =
      CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE;
  cl_device_affinity_domain Offered = Machine::get().domainsThatSplit(Whole);
  if (!has_single_bit(Domain) || !(Domain & Offered))
    return refuse(
        CL_INVALID_VALUE,
        "{} is not one of the affinity domains {} that split the device",
        Hex{Domain}, Hex{Offered});
  // The outermost domain has the lowest bit.
  if (Domain == Next)
    Domain = Offered & -Offered;
  Out.Parts = host::groupByDomain(Whole, Domain);
  Out.Type.push_back(Domain);
  return {};
}

static Status split(const Units &Whole,
                    const cl_device_partition_property *List, Partition &Out) {
  if (Status Error = checkGiven(List, "the list of properties"))
    return Error;
  Out.Type = {List[0]};
  switch (List[0]) {
  case CL_DEVICE_PARTITION_EQUALLY:
    return splitEqually(Whole, List[1], Out);
  case CL_DEVICE_PARTITION_BY_COUNTS:
    return splitByCounts(Whole, List + 1, Out);
  case CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN:
    return splitByDomain(Whole, List[1], Out);
  default:
    return refuse(CL_INVALID_VALUE, "the partition {} is unknown",
                  Hex{uint64_t(List[0])});
  }
}

cl_int clCreateSubDevices(cl_device_id Handle,
                          const cl_device_partition_property *List,
                          cl_uint Capacity, cl_device_id *Out,
                          cl_uint *CountOut) {
  return callOn<Device>(Handle, [&](Device &Whole) {
    Partition Chosen;
    if (Status Error = split(Whole.Own, List, Chosen))
      return Error;
    if (List[Chosen.Type.size()] != 0)
      return refuse(CL_INVALID_VALUE,
                    "the list of properties goes on after one partition");
    if (Out && Capacity < Chosen.Parts.size())
      return refuse(CL_INVALID_VALUE,
                    "there are {} sub-devices, but the list has room for {}",
                    Chosen.Parts.size(), Capacity);
    setIfWanted(CountOut, Chosen.Parts.size());
    Chosen.Type.push_back(0);
    if (Out)
      for (const Units &Part : Chosen.Parts)
        *Out++ = Ref<Device>::make(Part, Machine::get().poolOf(Part), &Whole,
                                   Chosen.Type)
                     .leak()
                     ->handle();
    return Status();
  });
}

// The host program does not count its references to the root device.
cl_int clRetainDevice(cl_device_id Handle) {
  return Handle == Machine::get().root().handle()
             ? CL_SUCCESS
             : retainHandle<Device>(Handle);
}

cl_int clReleaseDevice(cl_device_id Handle) {
  return Handle == Machine::get().root().handle()
             ? CL_SUCCESS
             : releaseHandle<Device>(Handle);
}
