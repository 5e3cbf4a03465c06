// Takes the place of the OpenCL functions for programs and kernels, and runs
// each launch in test/random's loader, whose command is in the variable LOADER.
// So a program binary may be for any processor. Buffers stay the platform's,
// and are the only kind of argument.

#include "Host/Error.h"
#include "Host/OpenCL.h"
#include "Host/System.h"
#include "LoaderJob.h"

#include <map>

using namespace fuzz;
using namespace utest;

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier)
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
struct _cl_program {
  std::string Binary;
};

struct _cl_kernel {
  std::string Binary, Name;
  std::map<cl_uint, cl_mem> Buffers;
};

cl_program clCreateProgramWithBinary(cl_context, cl_uint, const cl_device_id *,
                                     const size_t *Sizes,
                                     const unsigned char **Binaries, cl_int *,
                                     cl_int *Status) {
  *Status = CL_SUCCESS;
  return new _cl_program{{Binaries[0], Binaries[0] + Sizes[0]}};
}

cl_int clBuildProgram(cl_program, cl_uint, const cl_device_id *, const char *,
                      void (*)(cl_program, void *), void *) {
  return CL_SUCCESS;
}

cl_int clReleaseProgram(cl_program Program) {
  delete Program;
  return CL_SUCCESS;
}

cl_kernel clCreateKernel(cl_program Program, const char *Name, cl_int *Status) {
  *Status = CL_SUCCESS;
  return new _cl_kernel{Program->Binary, Name, {}};
}

cl_int clReleaseKernel(cl_kernel Kernel) {
  delete Kernel;
  return CL_SUCCESS;
}

cl_int clSetKernelArg(cl_kernel Kernel, cl_uint Index, size_t Size,
                      const void *Value) {
  if (Size != sizeof(cl_mem))
    return CL_INVALID_ARG_SIZE;
  Kernel->Buffers[Index] = *static_cast<const cl_mem *>(Value);
  return CL_SUCCESS;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue Queue, cl_kernel Kernel,
                              cl_uint Dimensions, const size_t *,
                              const size_t *Global, const size_t *, cl_uint,
                              const cl_event *, cl_event *) {
  const char *Loader = getenv("LOADER");
  if (!Loader)
    fail("LOADER must hold the command of the loader");
  LoaderCall Call = {Kernel->Name, {Global, Global + Dimensions}, {}, {}, {}};
  for (auto [Index, Buffer] : Kernel->Buffers) {
    size_t Size;
    OCL_CALL(clGetMemObjectInfo, Buffer, CL_MEM_SIZE, sizeof Size, &Size,
             nullptr);
    std::string Bytes(Size, 0);
    OCL_CALL(clEnqueueReadBuffer, Queue, Buffer, CL_TRUE, 0, Size, Bytes.data(),
             0, nullptr, nullptr);
    Call.Arguments.push_back({LoaderArgument::Buffer, Bytes});
  }
  std::string Job;
  if (!makeLoaderJob(Kernel->Binary, {Call}, Job))
    fail("%s", Job.c_str());
  std::string Reply = runCommand(splitWords(Loader), Job);

  // After the vector width.
  const char *Next = Reply.data() + 1;
  for (auto [Index, Buffer] : Kernel->Buffers) {
    size_t Size = Call.Arguments.at(Index).Bytes.size();
    OCL_CALL(clEnqueueWriteBuffer, Queue, Buffer, CL_TRUE, 0, Size, Next, 0,
             nullptr, nullptr);
    Next += Size;
  }
  return CL_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)
