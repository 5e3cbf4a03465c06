// Runs a kernel that was compiled with the application, on the first device.

#define CL_TARGET_OPENCL_VERSION 210
#include "factor.h"
#include "saxpy_program.h"

#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { Count = 1000 };

static void check(cl_int Status, const char *Step) {
  if (Status == CL_SUCCESS)
    return;
  fprintf(stderr, "saxpy: %s failed with OpenCL error %d\n", Step, Status);
  exit(EXIT_FAILURE);
}

static cl_mem upload(cl_context Context, float *Values) {
  cl_int Status;
  cl_mem Buffer = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR,
                                 Count * sizeof *Values, Values, &Status);
  check(Status, "creating a buffer");
  return Buffer;
}

int main(void) {
  cl_int Status;
  cl_platform_id Platform;
  cl_device_id Device;
  check(clGetPlatformIDs(1, &Platform, NULL), "finding a platform");
  check(clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 1, &Device, NULL),
        "finding a device");
  cl_context Context = clCreateContext(NULL, 1, &Device, NULL, NULL, &Status);
  check(Status, "creating a context");
  cl_command_queue Queue =
      clCreateCommandQueueWithProperties(Context, Device, NULL, &Status);
  check(Status, "creating a queue");

  cl_program Program = clCreateProgramWithIL(Context, saxpy_program,
                                             sizeof saxpy_program, &Status);
  check(Status, "loading the program");
  check(clBuildProgram(Program, 1, &Device, "", NULL, NULL), "building it");
  cl_kernel Kernel = clCreateKernel(Program, "saxpy", &Status);
  check(Status, "finding the kernel");

  float X[Count], Y[Count];
  for (int I = 0; I < Count; ++I) {
    X[I] = I;
    Y[I] = 1;
  }
  cl_mem Buffers[] = {upload(Context, X), upload(Context, Y)};
  for (int I = 0; I < 2; ++I)
    check(clSetKernelArg(Kernel, I, sizeof(cl_mem), &Buffers[I]),
          "setting an argument");
  size_t Size = Count;
  check(clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Size, NULL, 0, NULL,
                               NULL),
        "launching");
  check(clEnqueueReadBuffer(Queue, Buffers[1], CL_TRUE, 0, sizeof Y, Y, 0, NULL,
                            NULL),
        "reading the result");

  printf("%g * %g + 1 = %g\n", FACTOR, X[Count - 1], Y[Count - 1]);
  return EXIT_SUCCESS;
}
