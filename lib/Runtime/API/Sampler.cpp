// Entry points for samplers.

#include "Runtime/Core/Sampler.h"

#include "Runtime/API/Boundary.h"

using namespace oclc::runtime;

/// The settings are as wide as a property, so that no invalid bit is lost.
static Created<Sampler>
createSampler(Context &Owner, cl_sampler_properties Normalised,
              cl_sampler_properties Addressing, cl_sampler_properties Filter,
              std::vector<cl_sampler_properties> Properties) {
  if (Status Error =
          checkProperties(Properties,
                          {CL_SAMPLER_NORMALIZED_COORDS,
                           CL_SAMPLER_ADDRESSING_MODE, CL_SAMPLER_FILTER_MODE},
                          CL_INVALID_VALUE))
    return Error;
  if (Normalised > CL_TRUE)
    return refuse(CL_INVALID_VALUE,
                  "normalized_coords is {}, which is no boolean", Normalised);
  if (Addressing < CL_ADDRESS_NONE || Addressing > CL_ADDRESS_MIRRORED_REPEAT)
    return refuse(CL_INVALID_VALUE, "the addressing mode {} is unknown",
                  Hex{Addressing});
  if (Filter != CL_FILTER_NEAREST && Filter != CL_FILTER_LINEAR)
    return refuse(CL_INVALID_VALUE, "the filter mode {} is unknown",
                  Hex{Filter});
  SamplerSettings Settings{cl_bool(Normalised), cl_addressing_mode(Addressing),
                           cl_filter_mode(Filter)};
  return Ref<Sampler>::make(Owner, Settings, std::move(Properties));
}

cl_sampler clCreateSampler(cl_context Handle, cl_bool Normalised,
                           cl_addressing_mode Addressing, cl_filter_mode Filter,
                           cl_int *ErrorOut) {
  return createIn<Context>(Handle, ErrorOut, [&](Context &Owner) {
    return createSampler(Owner, Normalised, Addressing, Filter, {});
  });
}

cl_sampler clCreateSamplerWithProperties(cl_context Handle,
                                         const cl_sampler_properties *Given,
                                         cl_int *ErrorOut) {
  std::vector<cl_sampler_properties> List = copyProperties(Given);
  return createIn<Context>(Handle, ErrorOut, [&](Context &Owner) {
    return createSampler(
        Owner,
        findProperty(List, CL_SAMPLER_NORMALIZED_COORDS).value_or(CL_TRUE),
        findProperty(List, CL_SAMPLER_ADDRESSING_MODE)
            .value_or(CL_ADDRESS_CLAMP),
        findProperty(List, CL_SAMPLER_FILTER_MODE).value_or(CL_FILTER_NEAREST),
        List);
  });
}

cl_int clRetainSampler(cl_sampler Handle) {
  return retainHandle<Sampler>(Handle);
}

cl_int clReleaseSampler(cl_sampler Handle) {
  return releaseHandle<Sampler>(Handle);
}

static Status describeSampler(Sampler &Self, Reply R) {
  switch (R.Name) {
  case CL_SAMPLER_REFERENCE_COUNT:
    return R.value<cl_uint>(Self.references());
  case CL_SAMPLER_CONTEXT:
    return R.value<cl_context>(Self.Owner->handle());
  case CL_SAMPLER_NORMALIZED_COORDS:
    return R.value<cl_bool>(Self.Settings.Normalised);
  case CL_SAMPLER_ADDRESSING_MODE:
    return R.value<cl_addressing_mode>(Self.Settings.Addressing);
  case CL_SAMPLER_FILTER_MODE:
    return R.value<cl_filter_mode>(Self.Settings.Filter);
  case CL_SAMPLER_PROPERTIES:
    return R.list<cl_sampler_properties>(Self.Properties);
  default:
    return R.unknown();
  }
}

cl_int clGetSamplerInfo(cl_sampler Handle, cl_sampler_info Name,
                        size_t Capacity, void *Out, size_t *SizeOut) {
  return answer<Sampler>(Handle, {Name, Capacity, Out, SizeOut},
                         describeSampler);
}
