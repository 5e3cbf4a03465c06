#include "Runtime/Core/Status.h"

#include "Program/Assert.h"
#include "Runtime/Check/Session.h"
#include "Runtime/Core/Context.h"
#include "System/Host.h"

#include <cstdio>

using namespace llvm;

namespace oclc::runtime {

static std::string nameOf(cl_int Code) {
#define NAMED(Code)                                                            \
  {                                                                            \
    Code, #Code                                                                \
  }
  static constexpr std::pair<cl_int, const char *> Names[] = {
      NAMED(CL_DEVICE_NOT_FOUND),
      NAMED(CL_COMPILER_NOT_AVAILABLE),
      NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
      NAMED(CL_OUT_OF_RESOURCES),
      NAMED(CL_OUT_OF_HOST_MEMORY),
      NAMED(CL_PROFILING_INFO_NOT_AVAILABLE),
      NAMED(CL_MEM_COPY_OVERLAP),
      NAMED(CL_IMAGE_FORMAT_MISMATCH),
      NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED),
      NAMED(CL_BUILD_PROGRAM_FAILURE),
      NAMED(CL_MISALIGNED_SUB_BUFFER_OFFSET),
      NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
      NAMED(CL_COMPILE_PROGRAM_FAILURE),
      NAMED(CL_LINKER_NOT_AVAILABLE),
      NAMED(CL_LINK_PROGRAM_FAILURE),
      NAMED(CL_DEVICE_PARTITION_FAILED),
      NAMED(CL_KERNEL_ARG_INFO_NOT_AVAILABLE),
      NAMED(CL_INVALID_VALUE),
      NAMED(CL_INVALID_DEVICE_TYPE),
      NAMED(CL_INVALID_PLATFORM),
      NAMED(CL_INVALID_DEVICE),
      NAMED(CL_INVALID_CONTEXT),
      NAMED(CL_INVALID_QUEUE_PROPERTIES),
      NAMED(CL_INVALID_COMMAND_QUEUE),
      NAMED(CL_INVALID_HOST_PTR),
      NAMED(CL_INVALID_MEM_OBJECT),
      NAMED(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR),
      NAMED(CL_INVALID_IMAGE_SIZE),
      NAMED(CL_INVALID_SAMPLER),
      NAMED(CL_INVALID_BINARY),
      NAMED(CL_INVALID_BUILD_OPTIONS),
      NAMED(CL_INVALID_PROGRAM),
      NAMED(CL_INVALID_PROGRAM_EXECUTABLE),
      NAMED(CL_INVALID_KERNEL_NAME),
      NAMED(CL_INVALID_KERNEL),
      NAMED(CL_INVALID_ARG_INDEX),
      NAMED(CL_INVALID_ARG_VALUE),
      NAMED(CL_INVALID_ARG_SIZE),
      NAMED(CL_INVALID_KERNEL_ARGS),
      NAMED(CL_INVALID_WORK_DIMENSION),
      NAMED(CL_INVALID_WORK_GROUP_SIZE),
      NAMED(CL_INVALID_WORK_ITEM_SIZE),
      NAMED(CL_INVALID_GLOBAL_OFFSET),
      NAMED(CL_INVALID_EVENT_WAIT_LIST),
      NAMED(CL_INVALID_EVENT),
      NAMED(CL_INVALID_OPERATION),
      NAMED(CL_INVALID_BUFFER_SIZE),
      NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
      NAMED(CL_INVALID_PROPERTY),
      NAMED(CL_INVALID_IMAGE_DESCRIPTOR),
      NAMED(CL_INVALID_COMPILER_OPTIONS),
      NAMED(CL_INVALID_LINKER_OPTIONS),
      NAMED(CL_INVALID_DEVICE_PARTITION_COUNT),
      NAMED(CL_INVALID_PIPE_SIZE),
      NAMED(CL_INVALID_DEVICE_QUEUE),
      NAMED(CL_INVALID_SPEC_ID),
      NAMED(CL_INVALID_COMMAND_BUFFER_KHR),
      NAMED(CL_INVALID_SYNC_POINT_WAIT_LIST_KHR),
      NAMED(CL_INVALID_MUTABLE_COMMAND_KHR),
  };
#undef NAMED
  for (auto [Known, Name] : Names)
    if (Known == Code)
      return Name;
  return std::to_string(Code);
}

raw_ostream &operator<<(raw_ostream &Out, Hex Number) {
  return (Out << "0x").write_hex(Number.Value);
}

Status::Status(cl_int Code, StringRef Text, ArrayRef<Detail> Details)
    : Failed(new Failure{Code}) {
  OCLC_ASSERT(Code < 0, "a failure has an error code");
  raw_string_ostream Out(Failed->Reason);
  for (const Detail &Next : Details) {
    auto [Before, After] = Text.split("{}");
    Next.print(Out << Before);
    Text = After;
  }
  Out << Text;
}

uint64_t logLevel() {
  static const uint64_t Level =
      host::numberFromEnvironment("OCLC_LOG").value_or(0);
  return Level;
}

void announce(const char *Function, const Context *Told,
              const Status &Failure) {
  std::string Message = Function + (": " + Failure.reason()) + " [" +
                        nameOf(Failure.code()) + "]";
  if (logLevel() >= 1)
    fprintf(stderr, "oclc: %s\n", Message.c_str());
  // That there is no such device is an answer, and no mistake.
  if (check::Session *Checker = check::Session::get();
      Checker && Failure.code() != CL_DEVICE_NOT_FOUND)
    Checker->reportCall(Function,
                        nameOf(Failure.code()) + ": " + Failure.reason(),
                        nameOf(Failure.code()));
  if (Told)
    Told->report(Message.c_str());
}

} // namespace oclc::runtime
