#include "Runtime/Commands/Kernels.h"

namespace oclc::runtime {

NDRange readRange(Checks &Call, cl_uint Dimensions, const size_t *Offset,
                  const size_t *Global, const size_t *Local) {
  NDRange Range;
  Call.check(readRange(Dimensions, Offset, Global, Local, Range));
  return Range;
}

Command launchKernel(Checks &Call, cl_command_type Type, const Kernel *Source,
                     const NDRange &Range) {
  Command Launch{Type};
  if (!Call.failed() && Call.check(checkGroupSize(*Source, Range)))
    Call.check(prepareLaunch(*Source, Range, Call.device(), Launch));
  return Launch;
}

} // namespace oclc::runtime
