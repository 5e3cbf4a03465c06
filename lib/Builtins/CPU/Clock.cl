// cl_khr_kernel_clock. All cores of a machine share one counter: the time-stamp
// counter on x86-64, and the generic timer on AArch64.

#include "Builtins/Generic.h"

#define DEFINE_CLOCK(Scope)                                                    \
  BUILTIN ulong clock_read_##Scope(void) { return __builtin_readcyclecounter(); } \
  BUILTIN uint2 clock_read_hilo_##Scope(void) { return AS(uint2, clock_read_##Scope()); }
DEFINE_CLOCK(device)
DEFINE_CLOCK(work_group)
DEFINE_CLOCK(sub_group)
