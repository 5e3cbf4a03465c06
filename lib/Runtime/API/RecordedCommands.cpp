// Entry points that record commands in a command buffer. The commands are those
// that the clEnqueue functions submit.

#include "Runtime/API/Recording.h"
#include "Runtime/Commands/Buffers.h"
#include "Runtime/Commands/Images.h"

using namespace llvm;

namespace oclc::runtime {
namespace {

/// The first and the last arguments of all these entry points.
struct Frame {
  cl_command_buffer_khr Handle;
  cl_command_queue OtherQueue;
  const cl_properties *Properties;
  cl_uint WaitCount;
  const cl_sync_point_khr *WaitList;
  cl_sync_point_khr *PointOut;
  cl_mutable_command_khr *CommandOut;
};

class Recording : public BufferCall {
public:
  explicit Recording(const Frame &Given,
                     const char *Function = __builtin_FUNCTION())
      : BufferCall(Given.Handle, Function), Given(Given),
        Properties(copyProperties(Given.Properties)) {
    require(!Given.OtherQueue, Queue::Invalid,
            "a command buffer has one queue, so the queue must be null");
    if (failed() || !check(Buffer->checkRecording()) ||
        !check(checkList(Given.WaitList, Given.WaitCount, "sync points",
                         CL_INVALID_SYNC_POINT_WAIT_LIST_KHR)))
      return;
    cl_sync_point_khr Last = Buffer->lastSyncPoint();
    for (cl_sync_point_khr Point : ArrayRef(Given.WaitList, Given.WaitCount))
      require(Point >= 1 && Point <= Last, CL_INVALID_SYNC_POINT_WAIT_LIST_KHR,
              "{} is not one of the {} sync points of the command buffer",
              Point, Last);
  }

  /// These return the result of the entry point.
  cl_int record(Command New) {
    check(checkProperties(Properties, {}, CL_INVALID_VALUE));
    if (require(!Given.CommandOut, CL_INVALID_VALUE,
                "only a kernel's launch has a mutable handle"))
      check(Buffer->record(std::move(New.Work), nullptr, Given.PointOut));
    return finish();
  }
  cl_int recordLaunch(Kernel *Source, const NDRange &Range);

private:
  const Frame Given;
  const std::vector<cl_properties> Properties;
};

} // namespace

cl_int Recording::recordLaunch(Kernel *Source, const NDRange &Range) {
  check(checkProperties(Properties,
                        {CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR,
                         CL_MUTABLE_DISPATCH_ASSERTS_KHR},
                        CL_INVALID_VALUE));
  if (failed())
    return finish();
  cl_properties Fields =
      findProperty(Properties, CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR)
          .value_or(AllMutableFields);
  require(!(Fields & ~AllMutableFields), CL_INVALID_VALUE,
          "the updatable fields {} are unknown",
          Hex{Fields & ~AllMutableFields});
  cl_properties Assertions =
      findProperty(Properties, CL_MUTABLE_DISPATCH_ASSERTS_KHR).value_or(0) |
      findProperty(Buffer->Properties,
                   CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR)
          .value_or(0);
  check(checkAssertions(Assertions));
  require(!Assertions || Range.Local, CL_INVALID_VALUE,
          "an assertion about the number of work-groups needs a local size");

  LaunchState State{Source->clone(), Range};
  Action Work = State.check(
      *this, Buffer->IsMutable && (Fields & CL_MUTABLE_DISPATCH_ARGUMENTS_KHR));
  auto Launch =
      Ref<MutableCommand>::make(*Buffer, *Source, State, Fields, Properties);
  if (!failed() &&
      check(Buffer->record(std::move(Work), Launch, Given.PointOut)))
    setIfWanted(Given.CommandOut, Launch->handle());
  return finish();
}

#define FIRST_PARAMETERS                                                       \
  cl_command_buffer_khr Handle, cl_command_queue OtherQueue,                   \
      const cl_properties *Properties
#define LAST_PARAMETERS                                                        \
  cl_uint WaitCount, const cl_sync_point_khr *WaitList,                        \
      cl_sync_point_khr *PointOut, cl_mutable_command_khr *CommandOut
#define FRAME                                                                  \
  Frame {                                                                      \
    Handle, OtherQueue, Properties, WaitCount, WaitList, PointOut, CommandOut  \
  }

static cl_int clCommandBarrierWithWaitListKHR(FIRST_PARAMETERS,
                                              LAST_PARAMETERS) {
  return Recording(FRAME).record({CL_COMMAND_BARRIER});
}

static cl_int clCommandCopyBufferKHR(FIRST_PARAMETERS, cl_mem Source,
                                     cl_mem Destination, size_t SourceOffset,
                                     size_t DestinationOffset, size_t Size,
                                     LAST_PARAMETERS) {
  Recording Call(FRAME);
  return Call.record(copyBuffer(Call, Source, Destination, SourceOffset,
                                DestinationOffset, Size));
}

static cl_int
clCommandCopyBufferRectKHR(FIRST_PARAMETERS, cl_mem Source, cl_mem Destination,
                           const size_t *FromOrigin, const size_t *ToOrigin,
                           const size_t *Region, size_t FromRowPitch,
                           size_t FromSlicePitch, size_t ToRowPitch,
                           size_t ToSlicePitch, LAST_PARAMETERS) {
  Recording Call(FRAME);
  return Call.record(copyBufferRectangle(
      Call, Source, Destination, {FromOrigin, FromRowPitch, FromSlicePitch},
      {ToOrigin, ToRowPitch, ToSlicePitch}, Region));
}

static cl_int clCommandCopyBufferToImageKHR(FIRST_PARAMETERS, cl_mem Buffer,
                                            cl_mem Image, size_t Offset,
                                            const size_t *Origin,
                                            const size_t *Region,
                                            LAST_PARAMETERS) {
  Recording Call(FRAME);
  return Call.record(
      copyBufferToImage(Call, Buffer, Image, Offset, Origin, Region));
}

static cl_int clCommandCopyImageKHR(FIRST_PARAMETERS, cl_mem Source,
                                    cl_mem Destination,
                                    const size_t *FromOrigin,
                                    const size_t *ToOrigin,
                                    const size_t *Region, LAST_PARAMETERS) {
  Recording Call(FRAME);
  return Call.record(
      copyImage(Call, Source, Destination, FromOrigin, ToOrigin, Region));
}

static cl_int clCommandCopyImageToBufferKHR(FIRST_PARAMETERS, cl_mem Image,
                                            cl_mem Buffer, const size_t *Origin,
                                            const size_t *Region, size_t Offset,
                                            LAST_PARAMETERS) {
  Recording Call(FRAME);
  return Call.record(
      copyImageToBuffer(Call, Image, Buffer, Origin, Region, Offset));
}

static cl_int clCommandFillBufferKHR(FIRST_PARAMETERS, cl_mem Buffer,
                                     const void *Pattern, size_t PatternSize,
                                     size_t Offset, size_t Size,
                                     LAST_PARAMETERS) {
  Recording Call(FRAME);
  return Call.record(
      fillBuffer(Call, Buffer, Pattern, PatternSize, Offset, Size));
}

static cl_int clCommandFillImageKHR(FIRST_PARAMETERS, cl_mem Image,
                                    const void *Colour, const size_t *Origin,
                                    const size_t *Region, LAST_PARAMETERS) {
  Recording Call(FRAME);
  return Call.record(fillImage(Call, Image, Colour, Origin, Region));
}

static cl_int clCommandSVMMemcpyKHR(FIRST_PARAMETERS, void *Destination,
                                    const void *Source, size_t Size,
                                    LAST_PARAMETERS) {
  Recording Call(FRAME);
  return Call.record(
      copyShared(Call, CL_COMMAND_SVM_MEMCPY, Destination, Source, Size));
}

static cl_int clCommandSVMMemFillKHR(FIRST_PARAMETERS, void *Pointer,
                                     const void *Pattern, size_t PatternSize,
                                     size_t Size, LAST_PARAMETERS) {
  Recording Call(FRAME);
  return Call.record(fillShared(Call, CL_COMMAND_SVM_MEMFILL, Pointer, Pattern,
                                PatternSize, Size));
}

static cl_int clCommandNDRangeKernelKHR(FIRST_PARAMETERS,
                                        cl_kernel KernelHandle,
                                        cl_uint Dimensions,
                                        const size_t *Offset,
                                        const size_t *Global,
                                        const size_t *Local, LAST_PARAMETERS) {
  Recording Call(FRAME);
  Kernel *Source = Call.object<Kernel>(KernelHandle);
  return Call.recordLaunch(Source,
                           readRange(Call, Dimensions, Offset, Global, Local));
}

ExtensionFunctions recordingFunctions() {
  return {OCLC_EXTENSION(clCommandBarrierWithWaitListKHR),
          OCLC_EXTENSION(clCommandCopyBufferKHR),
          OCLC_EXTENSION(clCommandCopyBufferRectKHR),
          OCLC_EXTENSION(clCommandCopyBufferToImageKHR),
          OCLC_EXTENSION(clCommandCopyImageKHR),
          OCLC_EXTENSION(clCommandCopyImageToBufferKHR),
          OCLC_EXTENSION(clCommandFillBufferKHR),
          OCLC_EXTENSION(clCommandFillImageKHR),
          OCLC_EXTENSION(clCommandSVMMemcpyKHR),
          OCLC_EXTENSION(clCommandSVMMemFillKHR),
          OCLC_EXTENSION(clCommandNDRangeKernelKHR)};
}

} // namespace oclc::runtime
