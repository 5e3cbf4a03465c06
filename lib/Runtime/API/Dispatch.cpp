// How the ICD loader and host programs reach the entry points.

#include "Runtime/API/Extensions.h"
#include "Runtime/Core/Platform.h"

#include <tuple>

using namespace oclc::runtime;

/// Stands in for the functions of extensions that we lack. The loader exports
/// them, and would call a null entry.
template <class Result, class Subject, class... Types>
static Result lacking(Subject First, Types... Arguments) {
  cl_int Error = conclude("an extension's function", contextOf(First),
                          refuse(CL_INVALID_OPERATION,
                                 "the device shares nothing with OpenGL or "
                                 "EGL, and lacks cl_ext_device_fission"));
  if constexpr (std::is_pointer_v<Result>) {
    setIfWanted(std::get<sizeof...(Types) - 1>(std::tie(Arguments...)), Error);
    return nullptr;
  } else {
    return Error;
  }
}

static ExtensionFunctions smallExtensionFunctions() {
  return {OCLC_EXTENSION(clIcdGetPlatformIDsKHR),
          OCLC_EXTENSION(clGetKernelSuggestedLocalWorkSizeKHR),
          OCLC_EXTENSION(clSetKernelArgDevicePointerEXT),
          {"clCreateCommandQueueWithPropertiesKHR",
           reinterpret_cast<void *>(clCreateCommandQueueWithProperties)},
          {"clCreateProgramWithILKHR",
           reinterpret_cast<void *>(clCreateProgramWithIL)},
          {"clGetKernelSubGroupInfoKHR",
           reinterpret_cast<void *>(clGetKernelSubGroupInfo)}};
}

void *clGetExtensionFunctionAddress(const char *Name) {
  for (auto *Family :
       {smallExtensionFunctions, commandBufferFunctions, recordingFunctions,
        mutableDispatchFunctions, unifiedMemoryFunctions})
    for (auto [Known, Address] : Family())
      if (llvm::StringRef(Name) == Known)
        return Address;
  return nullptr;
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id Handle,
                                               const char *Name) {
  return Platform::from(orOurPlatform(Handle))
             ? clGetExtensionFunctionAddress(Name)
             : nullptr;
}

#define ENTRY(Name) .Name = Name

static constexpr cl_icd_dispatch UpTo30 = {
    ENTRY(clGetPlatformIDs),
    ENTRY(clGetPlatformInfo),
    ENTRY(clGetDeviceIDs),
    ENTRY(clGetDeviceInfo),
    ENTRY(clCreateContext),
    ENTRY(clCreateContextFromType),
    ENTRY(clRetainContext),
    ENTRY(clReleaseContext),
    ENTRY(clGetContextInfo),
    ENTRY(clCreateCommandQueue),
    ENTRY(clRetainCommandQueue),
    ENTRY(clReleaseCommandQueue),
    ENTRY(clGetCommandQueueInfo),
    ENTRY(clSetCommandQueueProperty),
    ENTRY(clCreateBuffer),
    ENTRY(clCreateImage2D),
    ENTRY(clCreateImage3D),
    ENTRY(clRetainMemObject),
    ENTRY(clReleaseMemObject),
    ENTRY(clGetSupportedImageFormats),
    ENTRY(clGetMemObjectInfo),
    ENTRY(clGetImageInfo),
    ENTRY(clCreateSampler),
    ENTRY(clRetainSampler),
    ENTRY(clReleaseSampler),
    ENTRY(clGetSamplerInfo),
    ENTRY(clCreateProgramWithSource),
    ENTRY(clCreateProgramWithBinary),
    ENTRY(clRetainProgram),
    ENTRY(clReleaseProgram),
    ENTRY(clBuildProgram),
    ENTRY(clUnloadCompiler),
    ENTRY(clGetProgramInfo),
    ENTRY(clGetProgramBuildInfo),
    ENTRY(clCreateKernel),
    ENTRY(clCreateKernelsInProgram),
    ENTRY(clRetainKernel),
    ENTRY(clReleaseKernel),
    ENTRY(clSetKernelArg),
    ENTRY(clGetKernelInfo),
    ENTRY(clGetKernelWorkGroupInfo),
    ENTRY(clWaitForEvents),
    ENTRY(clGetEventInfo),
    ENTRY(clRetainEvent),
    ENTRY(clReleaseEvent),
    ENTRY(clGetEventProfilingInfo),
    ENTRY(clFlush),
    ENTRY(clFinish),
    ENTRY(clEnqueueReadBuffer),
    ENTRY(clEnqueueWriteBuffer),
    ENTRY(clEnqueueCopyBuffer),
    ENTRY(clEnqueueReadImage),
    ENTRY(clEnqueueWriteImage),
    ENTRY(clEnqueueCopyImage),
    ENTRY(clEnqueueCopyImageToBuffer),
    ENTRY(clEnqueueCopyBufferToImage),
    ENTRY(clEnqueueMapBuffer),
    ENTRY(clEnqueueMapImage),
    ENTRY(clEnqueueUnmapMemObject),
    ENTRY(clEnqueueNDRangeKernel),
    ENTRY(clEnqueueTask),
    ENTRY(clEnqueueNativeKernel),
    ENTRY(clEnqueueMarker),
    ENTRY(clEnqueueWaitForEvents),
    ENTRY(clEnqueueBarrier),
    ENTRY(clGetExtensionFunctionAddress),
    .clCreateFromGLBuffer = lacking,
    .clCreateFromGLTexture2D = lacking,
    .clCreateFromGLTexture3D = lacking,
    .clCreateFromGLRenderbuffer = lacking,
    .clGetGLObjectInfo = lacking,
    .clGetGLTextureInfo = lacking,
    .clEnqueueAcquireGLObjects = lacking,
    .clEnqueueReleaseGLObjects = lacking,
    .clGetGLContextInfoKHR = lacking,
    ENTRY(clSetEventCallback),
    ENTRY(clCreateSubBuffer),
    ENTRY(clSetMemObjectDestructorCallback),
    ENTRY(clCreateUserEvent),
    ENTRY(clSetUserEventStatus),
    ENTRY(clEnqueueReadBufferRect),
    ENTRY(clEnqueueWriteBufferRect),
    ENTRY(clEnqueueCopyBufferRect),
    .clCreateSubDevicesEXT = lacking,
    .clRetainDeviceEXT = lacking,
    .clReleaseDeviceEXT = lacking,
    .clCreateEventFromGLsyncKHR = lacking,
    ENTRY(clCreateSubDevices),
    ENTRY(clRetainDevice),
    ENTRY(clReleaseDevice),
    ENTRY(clCreateImage),
    ENTRY(clCreateProgramWithBuiltInKernels),
    ENTRY(clCompileProgram),
    ENTRY(clLinkProgram),
    ENTRY(clUnloadPlatformCompiler),
    ENTRY(clGetKernelArgInfo),
    ENTRY(clEnqueueFillBuffer),
    ENTRY(clEnqueueFillImage),
    ENTRY(clEnqueueMigrateMemObjects),
    ENTRY(clEnqueueMarkerWithWaitList),
    ENTRY(clEnqueueBarrierWithWaitList),
    ENTRY(clGetExtensionFunctionAddressForPlatform),
    .clCreateFromGLTexture = lacking,
    .clCreateFromEGLImageKHR = lacking,
    .clEnqueueAcquireEGLObjectsKHR = lacking,
    .clEnqueueReleaseEGLObjectsKHR = lacking,
    .clCreateEventFromEGLSyncKHR = lacking,
    ENTRY(clCreateCommandQueueWithProperties),
    ENTRY(clCreatePipe),
    ENTRY(clGetPipeInfo),
    ENTRY(clSVMAlloc),
    ENTRY(clSVMFree),
    ENTRY(clEnqueueSVMFree),
    ENTRY(clEnqueueSVMMemcpy),
    ENTRY(clEnqueueSVMMemFill),
    ENTRY(clEnqueueSVMMap),
    ENTRY(clEnqueueSVMUnmap),
    ENTRY(clCreateSamplerWithProperties),
    ENTRY(clSetKernelArgSVMPointer),
    ENTRY(clSetKernelExecInfo),
    .clGetKernelSubGroupInfoKHR = clGetKernelSubGroupInfo,
    ENTRY(clCloneKernel),
    ENTRY(clCreateProgramWithIL),
    ENTRY(clEnqueueSVMMigrateMem),
    ENTRY(clGetDeviceAndHostTimer),
    ENTRY(clGetHostTimer),
    ENTRY(clGetKernelSubGroupInfo),
    ENTRY(clSetDefaultDeviceCommandQueue),
    ENTRY(clSetProgramReleaseCallback),
    ENTRY(clSetProgramSpecializationConstant),
    ENTRY(clCreateBufferWithProperties),
    ENTRY(clCreateImageWithProperties),
    ENTRY(clSetContextDestructorCallback),
};

const LoaderTable oclc::runtime::DispatchTable = {
    UpTo30, clGetKernelSuggestedLocalWorkSizeKHR};
