// The primitives and the hardware's approximations on NVIDIA's OpenCL driver.

#include "Builtins/GPU/Lanes.h"
#include "Builtins/Math/Overloads.h"

#define REGISTER(Name, Register)                                               \
  OCLC_QUERY uint Name(void) OCLC_INTRINSIC("nvvm.read.ptx.sreg." Register);
#define REGISTERS(Name, X, Y, Z)                                               \
  REGISTER(Name##0, X)                                                         \
  REGISTER(Name##1, Y)                                                         \
  REGISTER(Name##2, Z)                                                         \
  HELPER uint Name(uint dim) {                                                 \
    return dim == 0 ? Name##0() : dim == 1 ? Name##1() : Name##2();            \
  }
REGISTERS(threadId, "tid.x", "tid.y", "tid.z")
REGISTERS(blockSize, "ntid.x", "ntid.y", "ntid.z")
REGISTERS(blockId, "ctaid.x", "ctaid.y", "ctaid.z")
REGISTER(laneId, "laneid")

// The driver launches a large range as several grids, and passes each the ids
// of its first group and work-item. It has no groups of other sizes.
REGISTERS(firstGroup, "envreg0", "envreg1", "envreg2")
REGISTERS(firstItem, "envreg3", "envreg4", "envreg5")
REGISTERS(groupCount, "envreg6", "envreg7", "envreg8")
REGISTER(dimensionCount, "envreg9")

uint __oclc_work_dim(void) { return dimensionCount(); }
size_t __oclc_local_id(uint dim) { return threadId(dim); }
size_t __oclc_local_size(uint dim) { return blockSize(dim); }
size_t __oclc_enqueued_local_size(uint dim) { return blockSize(dim); }
size_t __oclc_group_id(uint dim) { return firstGroup(dim) + blockId(dim); }
size_t __oclc_num_groups(uint dim) { return groupCount(dim); }

size_t __oclc_global_id(uint dim) {
  return (size_t)blockId(dim) * blockSize(dim) + threadId(dim) + firstItem(dim);
}

size_t __oclc_global_size(uint dim) {
  return (size_t)groupCount(dim) * blockSize(dim);
}

size_t __oclc_global_offset(uint dim) {
  return firstItem(dim) - firstGroup(dim) * blockSize(dim);
}

void syncBlock(uint id) OCLC_INTRINSIC("nvvm.barrier.cta.sync.aligned.all");
void syncWarp(uint lanes) OCLC_INTRINSIC("nvvm.bar.warp.sync");
// The back end replaces this by the lanes that take the same path.
uint activeLanes(void) OCLC_INTRINSIC("nvvm.activemask");
uint vote(uint lanes, bool x) OCLC_INTRINSIC("nvvm.vote.ballot.sync");
uint readLane(uint lanes, uint x, uint lane, uint last)
    OCLC_INTRINSIC("nvvm.shfl.sync.idx.i32");

// Lanes that a short warp lacks count as exited, and are not waited for.
#define WHOLE_WARP UINT_MAX

void __oclc_barrier(void) { syncBlock(0); }
uint __oclc_sub_group_width(void) { return 32; }
uint __oclc_sub_group_lane(void) { return laneId(); }
void __oclc_sub_group_barrier(void) { syncWarp(WHOLE_WARP); }
ulong __oclc_ballot(bool x) { return vote(activeLanes(), x); }
ulong __oclc_ballot_whole(bool x) { return vote(WHOLE_WARP, x); }

uint __oclc_shuffle(uint value, uint lane) {
  return readLane(activeLanes(), value, lane, 31);
}

uint __oclc_shuffle_whole(uint value, uint lane) {
  return readLane(WHOLE_WARP, value, lane, 31);
}

/// The back end makes this a constant, such as 90 for sm_90.
OCLC_QUERY uint __oclc_compute_capability(void);

#define DEFINE_REDUX(Name, T, Intrinsic)                                       \
  T hardware_##Intrinsic(T x, uint lanes)                                      \
      OCLC_INTRINSIC("nvvm.redux.sync." #Intrinsic);                           \
  HELPER T redux_##Name(T x, uint size) {                                      \
    return hardware_##Intrinsic(x, WHOLE_WARP >> (32 - size));                 \
  }
DEFINE_REDUX(add, int, add)
DEFINE_REDUX(min, int, min)
DEFINE_REDUX(max, int, max)
DEFINE_REDUX(min, uint, umin)
DEFINE_REDUX(max, uint, umax)

#define X_AND_SIZE_AS(T) (T) x, size
int __oclc_reduce_lanes(int x, uint size, int op) {
  if (__oclc_compute_capability() >= 80)
    return BY_CODE(int, uint, redux_, X_AND_SIZE_AS);
  return butterfly(x, size, op);
}

OCLC_QUERY bool isShared(const void *p) OCLC_INTRINSIC("nvvm.isspacep.shared");
OCLC_QUERY bool isOnStack(const void *p) OCLC_INTRINSIC("nvvm.isspacep.local");

bool __oclc_is_local(const void *p) { return isShared(p); }
bool __oclc_is_private(const void *p) { return isOnStack(p); }

#define DEFINE_NATIVE(Name, Intrinsic)                                         \
  OCLC_QUERY float hardware_##Name(float x) OCLC_INTRINSIC("nvvm." Intrinsic); \
  BUILTIN float Name(float x) { return hardware_##Name(x); }
DEFINE_NATIVE(native_exp2, "ex2.approx.ftz")
DEFINE_NATIVE(native_log2, "lg2.approx.f")
DEFINE_NATIVE(native_sin, "sin.approx.f")
DEFINE_NATIVE(native_cos, "cos.approx.f")
// These two take denormals and are within the bounds of sqrt and rsqrt.
DEFINE_NATIVE(native_sqrt, "sqrt.approx.f")
DEFINE_NATIVE(rsqrt, "rsqrt.approx.f")

OCLC_QUERY double inverseRoot(double x) OCLC_INTRINSIC("nvvm.rsqrt.approx.d");
OCLC_QUERY float saturate(float x) OCLC_INTRINSIC("nvvm.saturate.f");
OCLC_QUERY float reciprocal(float x) OCLC_INTRINSIC("nvvm.rcp.approx.ftz.f");
OCLC_QUERY float quotient(float x, float y) OCLC_INTRINSIC("nvvm.div.approx.f");
OCLC_QUERY float logarithm(float x) OCLC_INTRINSIC("nvvm.lg2.approx.ftz.f");
OCLC_QUERY float root(float x) OCLC_INTRINSIC("nvvm.sqrt.approx.ftz.f");
OCLC_QUERY double guessReciprocal(double x)
    OCLC_INTRINSIC("nvvm.rcp.approx.ftz.d");

float __oclc_saturate(float x) { return saturate(x); }
float __oclc_reciprocal(float x) { return reciprocal(x); }
float __oclc_log2(float x) { return logarithm(x); }

BUILTIN float __oclc_rough_divide(float a, float b) {
  return a * reciprocal(b);
}
BUILTIN float __oclc_rough_sqrt(float x) { return root(x); }

/// One step triples the 20 bits of the guess, or gives a NaN where that is exact.
BUILTIN double __oclc_rough_reciprocal(double x) {
  double guess = guessReciprocal(x), error = fma(-x, guess, 1.0);
  double refined = fma(fma(error, error, error), guess, guess);
  return refined == refined ? refined : guess;
}

// As in NVIDIA's compiler, since the hardware's floats keep no code either.
#define DEFINE_NAN(T, S, N)                                                    \
  BUILTIN T nan(UNSIGNED(S, N) code) { return (T)(S)NAN; }
FOR_EACH(FLOATS, WIDTHS, DEFINE_NAN)

BUILTIN double rsqrt(double x) { return inverseRoot(x); }
BUILTIN float native_rsqrt(float x) { return rsqrt(x); }
BUILTIN float native_recip(float x) { return quotient(1, x); }
BUILTIN float native_divide(float x, float y) { return quotient(x, y); }

// libclc's is faster here.
OCLC_QUERY float libclcLogb(float x) __asm__("libclc._Z4logbf");
BUILTIN float logb(float x) { return libclcLogb(x); }
