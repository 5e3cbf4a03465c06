// One call that adds to a command buffer or changes it. It is to a command
// buffer what Enqueue is to a queue.

#ifndef OCLC_RUNTIME_API_RECORDING_H
#define OCLC_RUNTIME_API_RECORDING_H

#include "Runtime/API/Extensions.h"
#include "Runtime/Recording/CommandBuffer.h"

namespace oclc::runtime {

class BufferCall : public Checks {
public:
  explicit BufferCall(cl_command_buffer_khr Handle,
                      const char *Function = __builtin_FUNCTION())
      : Checks(Function, Handle), Buffer(CommandBuffer::from(Handle)) {
    if (Buffer)
      Target = Buffer->Home.get();
    else
      check(CommandBuffer::invalid(Handle));
  }

  /// Null only after a failure.
  CommandBuffer *const Buffer;
};

/// Checks a property that holds cl_mutable_dispatch_asserts_khr.
inline Status checkAssertions(cl_properties Bits) {
  return require(Bits <=
                     CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR,
                 CL_INVALID_VALUE, "the assertions {} are unknown", Hex{Bits});
}

} // namespace oclc::runtime

#endif
