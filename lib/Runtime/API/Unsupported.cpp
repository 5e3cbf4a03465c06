// Entry points of optional features that the device does not advertise. Each
// gives the error that the specification names for that case.

#include "Runtime/API/Boundary.h"
#include "Runtime/Core/Program.h"

using namespace oclc::runtime;

static Status lacks(const char *Feature, cl_int Code = CL_INVALID_OPERATION) {
  return refuse(Code, "the device has no {}", Feature);
}

cl_int clSetCommandQueueProperty(cl_command_queue Handle,
                                 cl_command_queue_properties, cl_bool,
                                 cl_command_queue_properties *) {
  return callOn<Queue>(Handle, [](Queue &) {
    return lacks("way to change a queue's properties");
  });
}

cl_program clCreateProgramWithBuiltInKernels(cl_context Handle, cl_uint Count,
                                             const cl_device_id *Devices,
                                             const char *, cl_int *ErrorOut) {
  return createIn<Context>(
      Handle, ErrorOut, [&](Context &Owner) -> Created<Program> {
        if (Status Error = checkDevices(Owner, Count, Devices))
          return Error;
        return lacks("built-in kernels", CL_INVALID_VALUE);
      });
}

cl_int clSetProgramReleaseCallback(cl_program Handle,
                                   void (*)(cl_program, void *), void *) {
  return callOn<Program>(Handle, [](Program &) {
    return lacks("destructors of program-scope variables");
  });
}
