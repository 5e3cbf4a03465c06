#include "Host/OpenCL.h"

#include "Host/Error.h"

namespace utest {

static const char *statusName(cl_int Status) {
#define STATUS(NAME)                                                           \
  case NAME:                                                                   \
    return #NAME;
  switch (Status) {
    STATUS(CL_DEVICE_NOT_FOUND)
    STATUS(CL_DEVICE_NOT_AVAILABLE)
    STATUS(CL_COMPILER_NOT_AVAILABLE)
    STATUS(CL_MEM_OBJECT_ALLOCATION_FAILURE)
    STATUS(CL_OUT_OF_RESOURCES)
    STATUS(CL_OUT_OF_HOST_MEMORY)
    STATUS(CL_IMAGE_FORMAT_NOT_SUPPORTED)
    STATUS(CL_BUILD_PROGRAM_FAILURE)
    STATUS(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
    STATUS(CL_INVALID_VALUE)
    STATUS(CL_INVALID_COMMAND_QUEUE)
    STATUS(CL_INVALID_MEM_OBJECT)
    STATUS(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR)
    STATUS(CL_INVALID_IMAGE_SIZE)
    STATUS(CL_INVALID_SAMPLER)
    STATUS(CL_INVALID_BINARY)
    STATUS(CL_INVALID_BUILD_OPTIONS)
    STATUS(CL_INVALID_PROGRAM_EXECUTABLE)
    STATUS(CL_INVALID_KERNEL_NAME)
    STATUS(CL_INVALID_ARG_INDEX)
    STATUS(CL_INVALID_ARG_VALUE)
    STATUS(CL_INVALID_ARG_SIZE)
    STATUS(CL_INVALID_KERNEL_ARGS)
    STATUS(CL_INVALID_WORK_GROUP_SIZE)
    STATUS(CL_INVALID_WORK_ITEM_SIZE)
    STATUS(CL_INVALID_GLOBAL_OFFSET)
    STATUS(CL_INVALID_OPERATION)
    STATUS(CL_INVALID_BUFFER_SIZE)
    STATUS(CL_INVALID_GLOBAL_WORK_SIZE)
    STATUS(CL_INVALID_IMAGE_DESCRIPTOR)
  default:
    return "an error";
  }
#undef STATUS
}

void checkStatus(cl_int Status, const char *Function) {
  if (Status != CL_SUCCESS)
    throw Failure{
        format("%s returned %s (%d)", Function, statusName(Status), Status),
        /*FromDriver=*/true};
}

} // namespace utest
