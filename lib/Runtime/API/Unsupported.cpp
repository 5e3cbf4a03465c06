// Entry points of optional features that the device does not advertise. Each
// gives the error that the specification names for that case.

#include "Runtime/API/Boundary.h"
#include "Runtime/Core/Platform.h"
#include "Runtime/Core/Program.h"
#include "Runtime/Core/Queue.h"

using namespace oclc::runtime;

template <class T>
static cl_int refuse(typename T::Handle Handle,
                     cl_int Error = CL_INVALID_OPERATION) {
  return T::from(Handle) ? Error : T::Invalid;
}

cl_int clCreateSubDevices(cl_device_id Handle,
                          const cl_device_partition_property *, cl_uint,
                          cl_device_id *, cl_uint *) {
  return refuse<Device>(Handle, CL_INVALID_VALUE);
}

cl_int clSetCommandQueueProperty(cl_command_queue Handle,
                                 cl_command_queue_properties, cl_bool,
                                 cl_command_queue_properties *) {
  return refuse<Queue>(Handle);
}

cl_int clSetDefaultDeviceCommandQueue(cl_context Handle, cl_device_id,
                                      cl_command_queue) {
  return refuse<Context>(Handle);
}

cl_mem clCreatePipe(cl_context Handle, cl_mem_flags, cl_uint, cl_uint,
                    const cl_pipe_properties *, cl_int *ErrorOut) {
  setIfWanted(ErrorOut, refuse<Context>(Handle));
  return nullptr;
}

cl_int clGetPipeInfo(cl_mem, cl_pipe_info, size_t, void *, size_t *) {
  return CL_INVALID_MEM_OBJECT;
}

cl_program clCreateProgramWithBuiltInKernels(cl_context Handle, cl_uint Count,
                                             const cl_device_id *Devices,
                                             const char *, cl_int *ErrorOut) {
  cl_int Error = checkDevices(Count, Devices);
  setIfWanted(ErrorOut,
              refuse<Context>(Handle, Error ? Error : CL_INVALID_VALUE));
  return nullptr;
}

cl_int clSetProgramReleaseCallback(cl_program Handle,
                                   void (*)(cl_program, void *), void *) {
  return refuse<Program>(Handle);
}
