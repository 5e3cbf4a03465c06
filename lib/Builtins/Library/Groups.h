// What the work-group and the sub-group functions share: the operations that
// combine values, and the exchange of values of any type between lanes.

#ifndef OCLC_BUILTINS_LIBRARY_GROUPS_H
#define OCLC_BUILTINS_LIBRARY_GROUPS_H

#include "Builtins/Generic.h"

HELPER uint groupSize(void) {
  return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

// `op_<name>(a, b)` combines two values, and IDENTITY_<name>(S) leaves the
// other one as it is.
#define DEFINE_INTEGER_OPERATIONS(T, S, N)                                     \
  HELPER T op_add(T a, T b) { return (ulong)a + (ulong)b; }                    \
  HELPER T op_mul(T a, T b) { return (ulong)a * (ulong)b; }                    \
  HELPER T op_min(T a, T b) { return __builtin_elementwise_min(a, b); }        \
  HELPER T op_max(T a, T b) { return __builtin_elementwise_max(a, b); }        \
  HELPER T op_and(T a, T b) { return a & b; }                                  \
  HELPER T op_or(T a, T b) { return a | b; }                                   \
  HELPER T op_xor(T a, T b) { return a ^ b; }
FOR_EACH(INTEGERS, SCALAR, DEFINE_INTEGER_OPERATIONS)

#define DEFINE_FLOAT_OPERATIONS(T, S, N)                                       \
  HELPER T op_add(T a, T b) { return a + b; }                                  \
  HELPER T op_mul(T a, T b) { return a * b; }                                  \
  HELPER T op_min(T a, T b) { return __builtin_elementwise_minnum(a, b); }     \
  HELPER T op_max(T a, T b) { return __builtin_elementwise_maxnum(a, b); }
FOR_EACH(FLOATS, SCALAR, DEFINE_FLOAT_OPERATIONS)

#define IDENTITY_add(S) ((S)0)
#define IDENTITY_mul(S) ((S)1)
#define IDENTITY_min(S) GREATEST(S)
#define IDENTITY_max(S) LEAST(S)
#define IDENTITY_and(S) ((S)~0)
#define IDENTITY_or(S) ((S)0)
#define IDENTITY_xor(S) ((S)0)

#define CODE_add(T) OCLC_GROUP_ADD
#define CODE_min(T) (IS_SIGNED(T) ? OCLC_GROUP_MIN : OCLC_GROUP_UMIN)
#define CODE_max(T) (IS_SIGNED(T) ? OCLC_GROUP_MAX : OCLC_GROUP_UMAX)

// Like __oclc_shuffle and __oclc_ballot, for calls that the whole sub-group
// makes. A target whose lanes may drift apart gathers them here.
uint __oclc_shuffle_whole(uint value, uint lane);
ulong __oclc_ballot_whole(bool predicate);

// The value of the one work-item of the work-group for which `mine` holds.
BUILTIN int __oclc_group_broadcast(int value, bool mine);
BUILTIN long __oclc_group_broadcast(long value, bool mine);

// `Name(x, lane)` is the x of that lane, modulo the width.
#define DEFINE_EXCHANGE(T, S, N, Name, Shuffle)                                \
  HELPER T Name(T x, uint lane) {                                              \
    lane %= __oclc_sub_group_width();                                          \
    ulong bits = AS(UNSIGNED(S, ), x), result = Shuffle(bits, lane);           \
    if (sizeof(T) == 8)                                                        \
      result |= (ulong)Shuffle(bits >> 32, lane) << 32;                        \
    return AS(T, (UNSIGNED(S, ))result);                                       \
  }
FOR_EACH(NUMBERS, SCALAR, DEFINE_EXCHANGE, fromActive, __oclc_shuffle)
FOR_EACH(NUMBERS, SCALAR, DEFINE_EXCHANGE, fromWhole, __oclc_shuffle_whole)

#define DEFINE_BROADCAST(T, S, N, Name, From)                                  \
  BUILTIN T Name(T x, uint lane) {                                             \
    FOR_ELEMENTS(i, N) ELEMENT(x, N, i) = From(ELEMENT(x, N, i), lane);        \
    return x;                                                                  \
  }

#endif
