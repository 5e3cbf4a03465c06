// The sub-group functions that the CPU has its own way for.

#include "Builtins/Library/Groups.h"

// In the plain form, a work-item that waits for a lock may be late.
uint __oclc_shuffle_whole(uint value, uint lane) {
  __oclc_sub_group_barrier();
  return __oclc_shuffle(value, lane);
}

ulong __oclc_ballot_whole(bool predicate) {
  __oclc_sub_group_barrier();
  return __oclc_ballot(predicate);
}

// These make a NaN the identity, as the primitive compares none.
#define TERM_add(X, Identity) X
#define TERM_min(X, Identity) (X < Identity ? X : Identity)
#define TERM_max(X, Identity) (X > Identity ? X : Identity)

// C is the type that carries T.
#define DEFINE_REDUCTION(T, C, Op)                                             \
  BUILTIN T sub_group_non_uniform_reduce_##Op(T x) {                           \
    T identity = IDENTITY_##Op(T);                                             \
    return __oclc_lane_reduce((C)TERM_##Op(x, identity), (C)identity,          \
                              CODE_##Op(T));                                   \
  }                                                                            \
  BUILTIN T sub_group_reduce_##Op(T x) {                                       \
    __oclc_sub_group_barrier();                                                \
    return sub_group_non_uniform_reduce_##Op(x);                               \
  }
#define DEFINE_REDUCTIONS(T, S, N, C)                                          \
  DEFINE_REDUCTION(T, C, add)                                                  \
  DEFINE_REDUCTION(T, C, min) DEFINE_REDUCTION(T, C, max)
FOR_EACH(INTEGERS_UP_TO_32, SCALAR, DEFINE_REDUCTIONS, int)
FOR_EACH(INTEGERS_64, SCALAR, DEFINE_REDUCTIONS, long)
FOR_EACH(HALF, SCALAR, DEFINE_REDUCTIONS, float)
FOR_EACH(FLOAT, SCALAR, DEFINE_REDUCTIONS, float)
FOR_EACH(DOUBLE, SCALAR, DEFINE_REDUCTIONS, double)
