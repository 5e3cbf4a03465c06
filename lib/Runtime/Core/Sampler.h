// A sampler, which kernels see as the bits of a sampler_t constant.

#ifndef OCLC_RUNTIME_CORE_SAMPLER_H
#define OCLC_RUNTIME_CORE_SAMPLER_H

#include "Runtime/Core/Context.h"

namespace oclc::runtime {

struct SamplerSettings {
  cl_bool Normalised;
  cl_addressing_mode Addressing;
  cl_filter_mode Filter;
};

class Sampler
    : public Object<Sampler, cl_sampler, Tag::Sampler, CL_INVALID_SAMPLER> {
public:
  Sampler(Context &Owner, SamplerSettings Settings,
          std::vector<cl_sampler_properties> Properties)
      : Object(&Owner), Owner(&Owner), Settings(Settings),
        Properties(std::move(Properties)) {}

  /// The CLK_ constants of Clang's opencl-c-base.h, which are in the order of
  /// the API's.
  uint64_t bits() const {
    return Settings.Normalised | (Settings.Addressing - CL_ADDRESS_NONE) << 1 |
           (Settings.Filter - CL_FILTER_NEAREST + 1) << 4;
  }

  const Ref<Context> Owner;
  const SamplerSettings Settings;
  const std::vector<cl_sampler_properties> Properties;
};

} // namespace oclc::runtime

#endif
