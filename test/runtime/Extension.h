// Calls the entry points that a program finds by their names.

#ifndef OCLC_TEST_RUNTIME_EXTENSION_H
#define OCLC_TEST_RUNTIME_EXTENSION_H

#include "Fixture.h"
#include "System/Khronos.h"

namespace utest {

/// All their parameters are integers or pointers, which are passed alike.
template <class Result = cl_int, class... Types>
Result callExtension(const char *Name, Types... Arguments) {
  void *Address = clGetExtensionFunctionAddressForPlatform(
      device().info<cl_platform_id>(CL_DEVICE_PLATFORM), Name);
  if (!Address)
    fail("the platform lacks %s", Name);
  using Function = Result(decltype(uintptr_t(Arguments))...);
  return reinterpret_cast<Function *>(Address)(uintptr_t(Arguments)...);
}

} // namespace utest

/// Calls one that must succeed.
#define EXTENSION_CALL(NAME, ...)                                              \
  checkStatus(callExtension(#NAME, __VA_ARGS__), #NAME)

#endif
