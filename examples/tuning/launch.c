// launch FILE [OPTIONS [ITEMS [TIMES]]]
//
// Builds a source file or a program binary, and runs each of its kernels TIMES
// times on ITEMS work-items in groups of 64. A kernel takes
// (global const float *in, global float *out, int n), where in[i] is i % 10.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(Call)                                                            \
  if ((Call) != CL_SUCCESS) {                                                  \
    fprintf(stderr, "launch: %s failed\n", #Call);                             \
    exit(EXIT_FAILURE);                                                        \
  }

static void complain(const char *Reason, const void *Details, size_t Size,
                     void *Unused) {
  fprintf(stderr, "launch: %s\n", Reason);
}

static cl_program load(cl_context Context, cl_device_id Device,
                       const char *Path) {
  static char Bytes[1 << 20];
  FILE *File = fopen(Path, "rb");
  if (!File) {
    perror(Path);
    exit(EXIT_FAILURE);
  }
  size_t Size = fread(Bytes, 1, sizeof Bytes, File);
  fclose(File);
  const char *Text = Bytes;
  if (!memchr(Bytes, 0, Size))
    return clCreateProgramWithSource(Context, 1, &Text, &Size, NULL);
  const unsigned char *Binary = (const unsigned char *)Bytes;
  return clCreateProgramWithBinary(Context, 1, &Device, &Size, &Binary, NULL,
                                   NULL);
}

int main(int Count, char **Words) {
  if (Count < 2) {
    fputs("usage: launch FILE [OPTIONS [ITEMS [TIMES]]]\n", stderr);
    return EXIT_FAILURE;
  }
  int Items = Count > 3 ? atoi(Words[3]) : 256;
  int Times = Count > 4 ? atoi(Words[4]) : 1;

  cl_platform_id Platform;
  cl_device_id Device;
  CHECK(clGetPlatformIDs(1, &Platform, NULL));
  CHECK(clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 1, &Device, NULL));
  cl_context Context = clCreateContext(NULL, 1, &Device, complain, NULL, NULL);
  cl_command_queue Queue =
      clCreateCommandQueueWithProperties(Context, Device, NULL, NULL);
  cl_program Program = load(Context, Device, Words[1]);
  CHECK(
      clBuildProgram(Program, 0, NULL, Count > 2 ? Words[2] : "", NULL, NULL));
  cl_kernel Kernels[64];
  cl_uint KernelCount;
  CHECK(clCreateKernelsInProgram(Program, 64, Kernels, &KernelCount));

  size_t Global = Items, Local = 64, Size = Global * sizeof(float);
  float *Values = calloc(Global, sizeof(float));
  cl_mem Out =
      clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Values, NULL);
  cl_mem In = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  for (int I = 0; I < Items; ++I)
    Values[I] = I % 10;
  CHECK(clEnqueueWriteBuffer(Queue, In, CL_TRUE, 0, Size, Values, 0, 0, 0));

  for (cl_uint K = 0; K < KernelCount; ++K) {
    CHECK(clSetKernelArg(Kernels[K], 0, sizeof(cl_mem), &In));
    CHECK(clSetKernelArg(Kernels[K], 1, sizeof(cl_mem), &Out));
    CHECK(clSetKernelArg(Kernels[K], 2, sizeof Items, &Items));
    for (int Time = 0; Time < Times; ++Time)
      CHECK(clEnqueueNDRangeKernel(Queue, Kernels[K], 1, NULL, &Global, &Local,
                                   0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(Queue, Out, CL_TRUE, 0, Size, Values, 0, 0, 0));
    double Sum = 0;
    for (int I = 0; I < Items; ++I)
      Sum += Values[I];
    printf("sum of out: %g\n", Sum);
  }
  free(Values);
  return EXIT_SUCCESS;
}
