// Checked OpenCL calls, and owners of OpenCL objects.

#ifndef OCLC_UTESTS_HOST_OPENCL_H
#define OCLC_UTESTS_HOST_OPENCL_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include <utility>

/// Calls an OpenCL function that returns a status, and fails on an error.
#define OCL_CALL(FUNCTION, ...)                                                \
  ::utest::checkStatus(FUNCTION(__VA_ARGS__), #FUNCTION)

/// The same for a function whose last parameter, left out here, takes the
/// status. Returns the function's result.
#define OCL_CREATE(FUNCTION, ...)                                              \
  [&] {                                                                        \
    cl_int CreationStatus;                                                     \
    auto Created = FUNCTION(__VA_ARGS__, &CreationStatus);                     \
    ::utest::checkStatus(CreationStatus, #FUNCTION);                           \
    return Created;                                                            \
  }()

namespace utest {

void checkStatus(cl_int Status, const char *Function);

/// Holds one reference to an OpenCL object.
template <typename Handle, cl_int (*Release)(Handle)> class Owned {
public:
  explicit Owned(Handle Object = nullptr) : Object(Object) {}
  Owned(Owned &&Other) noexcept
      : Object(std::exchange(Other.Object, nullptr)) {}
  Owned &operator=(Owned &&Other) noexcept {
    std::swap(Object, Other.Object);
    return *this;
  }
  ~Owned() {
    if (Object)
      Release(Object);
  }

  Handle get() const { return Object; }

private:
  Handle Object;
};

using OwnedContext = Owned<cl_context, clReleaseContext>;
using OwnedQueue = Owned<cl_command_queue, clReleaseCommandQueue>;
using OwnedProgram = Owned<cl_program, clReleaseProgram>;
using OwnedKernel = Owned<cl_kernel, clReleaseKernel>;
using OwnedMemory = Owned<cl_mem, clReleaseMemObject>;
using OwnedSampler = Owned<cl_sampler, clReleaseSampler>;

} // namespace utest

#endif
