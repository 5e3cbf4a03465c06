// Device-side enqueue: each builtin is a request to the runtime. Those that take
// a block have been rewritten to take its number; see Passes/Blocks.cpp.

#include "Builtins/Generic.h"
#include "Program/EnqueueABI.h"

#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable

typedef struct DeviceRequest Request;
typedef long (*Server)(private void *launch, private Request *request);
/// The Launch, which starts with Launch::Serve.
OCLC_QUERY private void *__oclc_launch_base(void);

/// Constructors and kernels in a standalone object have no runtime to ask.
HELPER long serve(Request request, long otherwise) {
  private void *launch = __oclc_launch_base();
  Server server = *(private Server *)launch;
  return server ? server(launch, &request) : otherwise;
}

#define DEFINE_HANDLE(T, Name)                                                 \
  HELPER ulong bitsOf(T handle) { return *(private ulong *)&handle; }          \
  HELPER T Name##Of(ulong bits) { return *(private T *)&bits; }                \
  T __oclc_null_##Name(void);                                                  \
  T __oclc_null_##Name(void) { return Name##Of(0); }
DEFINE_HANDLE(queue_t, queue)
DEFINE_HANDLE(clk_event_t, event)

HELPER ndrange_t rangeOf(uint dimensions, const generic size_t *offset,
                         const generic size_t *size, const generic size_t *group) {
  ndrange_t range = {dimensions};
  for (uint i = 0; i < dimensions; ++i) {
    range.globalWorkOffset[i] = offset ? offset[i] : 0;
    range.globalWorkSize[i] = size[i];
    range.localWorkSize[i] = group ? group[i] : 0;
  }
  return range;
}

#define DEFINE_RANGES(N, T, At)                                                \
  BUILTIN ndrange_t ndrange_##N##D(T size) { return rangeOf(N, 0, At size, 0); } \
  BUILTIN ndrange_t ndrange_##N##D(T size, T group) {                          \
    return rangeOf(N, 0, At size, At group);                                   \
  }                                                                            \
  BUILTIN ndrange_t ndrange_##N##D(T offset, T size, T group) {                \
    return rangeOf(N, At offset, At size, At group);                           \
  }
DEFINE_RANGES(1, size_t, &)
DEFINE_RANGES(2, const private size_t *, )
DEFINE_RANGES(3, const private size_t *, )

#define ENQUEUE_BLOCK                                                          \
  int __oclc_enqueue_block(queue_t queue, private ndrange_t *range,            \
                           uint waitCount, generic void *waitList,             \
                           generic void *event, uint block,                    \
                           generic void *literal, private size_t *sizes)
ENQUEUE_BLOCK;
ENQUEUE_BLOCK {
  return serve((Request){ServeEnqueueKernel, block, waitCount,
                         .Queue = bitsOf(queue), .Range = (ulong)range,
                         .Literal = (ulong)literal, .LocalSizes = (ulong)sizes,
                         .WaitList = (ulong)waitList, .Out = (ulong)event},
               CLK_ENQUEUE_FAILURE);
}

uint __oclc_query_block(uint service, uint block, private ndrange_t *range);
uint __oclc_query_block(uint service, uint block, private ndrange_t *range) {
  return serve((Request){service, block, .Range = (ulong)range}, 0);
}

BUILTIN int enqueue_marker(queue_t queue, uint waitCount,
                           const clk_event_t *waitList, clk_event_t *event) {
  return serve((Request){ServeEnqueueMarker, .WaitCount = waitCount,
                         .Queue = bitsOf(queue), .WaitList = (ulong)waitList,
                         .Out = (ulong)event},
               CLK_ENQUEUE_FAILURE);
}

BUILTIN queue_t get_default_queue(void) {
  return queueOf(serve((Request){ServeDefaultQueue}, 0));
}

BUILTIN clk_event_t create_user_event(void) {
  return eventOf(serve((Request){ServeCreateEvent}, 0));
}

#define ON_EVENT(Service, ...)                                                 \
  serve((Request){Service, .Event = bitsOf(event), __VA_ARGS__}, 0)
BUILTIN void retain_event(clk_event_t event) { ON_EVENT(ServeRetainEvent); }
BUILTIN void release_event(clk_event_t event) { ON_EVENT(ServeReleaseEvent); }
BUILTIN bool is_valid_event(clk_event_t event) {
  return ON_EVENT(ServeIsValidEvent);
}
BUILTIN void set_user_event_status(clk_event_t event, int status) {
  ON_EVENT(ServeSetEventStatus, .Status = status);
}
BUILTIN void capture_event_profiling_info(clk_event_t event,
                                          clk_profiling_info name,
                                          global void *times) {
  ON_EVENT(ServeCaptureTimes, .Out = (ulong)times);
}
