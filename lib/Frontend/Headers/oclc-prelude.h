// Every source file starts with this.

#pragma clang system_header

#include "opencl-c-base.h"

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef __cplusplus
#pragma OPENCL EXTENSION __cl_clang_non_portable_kernel_param_types : enable
#endif

// Clang cannot generate code for its own definitions of these.
#ifdef __opencl_c_device_enqueue
#undef CLK_NULL_EVENT
#undef CLK_NULL_QUEUE
clk_event_t __oclc_null_event(void) __asm__("__oclc_null_event");
queue_t __oclc_null_queue(void) __asm__("__oclc_null_queue");
#define CLK_NULL_EVENT __oclc_null_event()
#define CLK_NULL_QUEUE __oclc_null_queue()
#endif
#ifdef __opencl_c_pipes
#undef CLK_NULL_RESERVE_ID
reserve_id_t __oclc_null_reserve_id(void) __asm__("__oclc_null_reserve_id");
#define CLK_NULL_RESERVE_ID __oclc_null_reserve_id()
#endif

#ifdef __OCLC_OPENCL_CXX__
#include <__cl_language>
#endif
