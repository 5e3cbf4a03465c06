// The primitives and the hardware's approximations on AMD GPUs.

#include "Builtins/GPU/Lanes.h"

/// What the runtime puts after a kernel's arguments, in code object version 5.
typedef struct {
  uint wholeGroups[3];
  ushort groupSize[3];
  ushort remainder[3];
  ulong reserved[2];
  ulong globalOffset[3];
  ushort dimensions;
  global uint *printfBuffer;
} HiddenArguments;

OCLC_QUERY constant HiddenArguments *hidden(void)
    OCLC_INTRINSIC("amdgcn.implicitarg.ptr");

#define REGISTERS(Name, Register)                                              \
  OCLC_QUERY uint Name##0(void)OCLC_INTRINSIC("amdgcn." Register ".x");        \
  OCLC_QUERY uint Name##1(void)OCLC_INTRINSIC("amdgcn." Register ".y");        \
  OCLC_QUERY uint Name##2(void)OCLC_INTRINSIC("amdgcn." Register ".z");        \
  HELPER uint Name(uint dim) {                                                 \
    return dim == 0 ? Name##0() : dim == 1 ? Name##1() : Name##2();            \
  }
REGISTERS(itemId, "workitem.id")
REGISTERS(groupId, "workgroup.id")

uint __oclc_work_dim(void) { return hidden()->dimensions; }
size_t __oclc_global_offset(uint dim) { return hidden()->globalOffset[dim]; }
size_t __oclc_local_id(uint dim) { return itemId(dim); }
size_t __oclc_group_id(uint dim) { return groupId(dim); }

size_t __oclc_enqueued_local_size(uint dim) { return hidden()->groupSize[dim]; }

size_t __oclc_local_size(uint dim) {
  ushort whole = hidden()->groupSize[dim], rest = hidden()->remainder[dim];
  return groupId(dim) < hidden()->wholeGroups[dim] ? whole : rest;
}

size_t __oclc_num_groups(uint dim) {
  return hidden()->wholeGroups[dim] + (hidden()->remainder[dim] != 0);
}

size_t __oclc_global_size(uint dim) {
  return hidden()->wholeGroups[dim] * __oclc_enqueued_local_size(dim) +
         hidden()->remainder[dim];
}

size_t __oclc_global_id(uint dim) {
  return groupId(dim) * __oclc_enqueued_local_size(dim) + itemId(dim) +
         __oclc_global_offset(dim);
}

void syncGroup(void) OCLC_INTRINSIC("amdgcn.s.barrier");
void syncWave(void) OCLC_INTRINSIC("amdgcn.wave.barrier");
OCLC_QUERY uint waveSize(void) OCLC_INTRINSIC("amdgcn.wavefrontsize");
OCLC_QUERY uint countLow(uint lanes, uint sum)
    OCLC_INTRINSIC("amdgcn.mbcnt.lo");
OCLC_QUERY uint countHigh(uint lanes, uint sum)
    OCLC_INTRINSIC("amdgcn.mbcnt.hi");
ulong vote(bool x) OCLC_INTRINSIC("amdgcn.ballot");
uint readLane(uint byte, uint x) OCLC_INTRINSIC("amdgcn.ds.bpermute");

#define DEFINE_BARRIER(Name, Wait)                                             \
  void Name(void) {                                                            \
    __scoped_atomic_thread_fence(__ATOMIC_RELEASE, __MEMORY_SCOPE_WRKGRP);     \
    Wait();                                                                    \
    __scoped_atomic_thread_fence(__ATOMIC_ACQUIRE, __MEMORY_SCOPE_WRKGRP);     \
  }
DEFINE_BARRIER(__oclc_barrier, syncGroup)
DEFINE_BARRIER(__oclc_sub_group_barrier, syncWave)

uint __oclc_sub_group_width(void) { return waveSize(); }
uint __oclc_sub_group_lane(void) { return countHigh(~0u, countLow(~0u, 0)); }
ulong __oclc_ballot(bool x) { return vote(x); }
uint __oclc_shuffle(uint value, uint lane) { return readLane(4 * lane, value); }

int __oclc_reduce_lanes(int x, uint size, int op) {
  return butterfly(x, size, op);
}

OCLC_QUERY bool isShared(const void *p) OCLC_INTRINSIC("amdgcn.is.shared");
OCLC_QUERY bool isOnStack(const void *p) OCLC_INTRINSIC("amdgcn.is.private");

bool __oclc_is_local(const void *p) { return isShared(p); }
bool __oclc_is_private(const void *p) { return isOnStack(p); }

/// LLVM's lowering of printf calls this for room in the runtime's buffer, which
/// starts with the number of bytes that follow it and its own size.
global void *__printf_alloc(uint size);
global void *__printf_alloc(uint size) {
  global uint *header = hidden()->printfBuffer;
  for (uint used = 0, seen; 8 + used + size <= header[1]; used = seen)
    if ((seen = atomic_cmpxchg(header, used, used + size)) == used)
      return (global char *)(header + 2) + used;
  return 0;
}

#define DEFINE_NATIVE(Name, Intrinsic, Scale)                                  \
  OCLC_QUERY float hardware_##Name(float x)                                    \
      OCLC_INTRINSIC("amdgcn." Intrinsic);                                     \
  BUILTIN float Name(float x) { return hardware_##Name(x * Scale); }
DEFINE_NATIVE(native_exp2, "exp2", 1)
DEFINE_NATIVE(native_log2, "log", 1)
// The hardware takes angles in turns.
DEFINE_NATIVE(native_sin, "sin", (M_1_PI_F / 2))
DEFINE_NATIVE(native_cos, "cos", (M_1_PI_F / 2))
DEFINE_NATIVE(native_sqrt, "sqrt", 1)
DEFINE_NATIVE(native_rsqrt, "rsq", 1)
DEFINE_NATIVE(native_recip, "rcp", 1)

float __oclc_saturate(float x) { return clamp(x, 0.0f, 1.0f); }
float __oclc_reciprocal(float x) { return native_recip(x); }
float __oclc_log2(float x) { return native_log2(x); }

BUILTIN float native_divide(float x, float y) { return x * native_recip(y); }
