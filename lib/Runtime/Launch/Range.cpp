#include "Runtime/Launch/Range.h"

#include "Program/Device.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace oclc::runtime {

static std::string describeSize(const Size3 &Size) {
  return utostr(Size[0]) + " x " + utostr(Size[1]) + " x " + utostr(Size[2]);
}

Status readRange(cl_uint Dimensions, const size_t *Offset, const size_t *Global,
                 const size_t *Local, NDRange &Range) {
  if (Dimensions < 1 || Dimensions > 3)
    return refuse(CL_INVALID_WORK_DIMENSION,
                  "a range has 1 to 3 dimensions, not {}", Dimensions);
  Range = {Dimensions};
  if (Local)
    Range.Local = {1, 1, 1};
  for (cl_uint Dim = 0; Dim < Dimensions; ++Dim) {
    Range.Global[Dim] = Global ? Global[Dim] : 0;
    Range.Offset[Dim] = Offset ? Offset[Dim] : 0;
    if (Local)
      (*Range.Local)[Dim] = Local[Dim];
  }
  auto [Fault, Dim] = judgeRange(Range);
  if (Fault == RangeFault::OffsetOverflows)
    return refuse(
        CL_INVALID_GLOBAL_OFFSET,
        "in dimension {}, the offset {} and the size {} overflow a size_t", Dim,
        Range.Offset[Dim], Range.Global[Dim]);
  if (Fault == RangeFault::TooManyItems)
    return refuse(CL_INVALID_GLOBAL_WORK_SIZE,
                  "the global size {} has 2^63 or more work-items",
                  describeSize(Range.Global));
  return {};
}

Status checkGroupSize(const Kernel &Source, const NDRange &Range) {
  const KernelInfo &Info = Source.info();
  Size3 Local = Range.Local.value_or(Info.RequiredGroupSize);
  switch (auto [Fault, Dim] = judgeGroups(Info, Range); Fault) {
  case RangeFault::NotRequiredSize:
    return refuse(CL_INVALID_WORK_GROUP_SIZE,
                  "'{}' requires the local size {}, but {} was given",
                  Info.Name, describeSize(Info.RequiredGroupSize),
                  describeSize(Local));
  case RangeFault::SideTooLong:
    return refuse(CL_INVALID_WORK_ITEM_SIZE,
                  "the local size {} is over {} in one dimension",
                  describeSize(Local), device::MaxWorkGroupSize);
  case RangeFault::GroupTooLarge:
    return refuse(
        CL_INVALID_WORK_GROUP_SIZE,
        "a work-group of '{}' has 1 to {} work-items, but the local size is {}",
        Info.Name, Source.maxGroupSize(), describeSize(Local));
  case RangeFault::Ragged:
    return refuse(CL_INVALID_WORK_GROUP_SIZE,
                  "'{}' was built for uniform work-groups, but in dimension "
                  "{} the local size {} does not divide the global size {}",
                  Info.Name, Dim, Local[Dim], Range.Global[Dim]);
  default:
    return {};
  }
}

} // namespace oclc::runtime
