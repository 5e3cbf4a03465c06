// Work-group collectives on GPUs. Each sub-group scans its own values and posts
// their total; the first sub-group scans the totals and posts the results. With
// a barrier before each posting is read, and separate places for the two, one
// collective can follow another without a third barrier.

#include "Builtins/Library/Groups.h"

/// No work-group has more sub-groups than this, nor a sub-group fewer lanes.
#define MAX_SUB_GROUPS 32

#define TOTALS(T) ((local T *)__oclc_group_scratch())
#define RESULTS(T) (TOTALS(T) + MAX_SUB_GROUPS * 8 / sizeof(T))

/// `Prefix<name>(arguments)` for the operation with the code `op`.
#define BY_CODE(T, U, Prefix, ARGUMENTS)                                       \
  (op == OCLC_GROUP_ADD    ? Prefix##add(ARGUMENTS(T))                         \
   : op == OCLC_GROUP_MIN  ? Prefix##min(ARGUMENTS(T))                         \
   : op == OCLC_GROUP_MAX  ? Prefix##max(ARGUMENTS(T))                         \
   : op == OCLC_GROUP_UMIN ? (T)Prefix##min(ARGUMENTS(U))                      \
                           : (T)Prefix##max(ARGUMENTS(U)))
#define X_AS(T) (T) x
#define X_AND_Y_AS(T) (T) x, (T)y

#define DEFINE_COLLECTIVES(T, U)                                               \
  HELPER T combine(T x, T y, int op) {                                         \
    return BY_CODE(T, U, op_, X_AND_Y_AS);                                     \
  }                                                                            \
  HELPER T scanLanes(T x, int op) {                                            \
    return BY_CODE(T, U, sub_group_scan_inclusive_, X_AS);                     \
  }                                                                            \
  HELPER void scanTotals(T partial, T identity, int op) {                      \
    uint lane = get_sub_group_local_id();                                      \
    if (lane == get_sub_group_size() - 1)                                      \
      TOTALS(T)[get_sub_group_id()] = partial;                                 \
    __oclc_barrier();                                                          \
    if (get_sub_group_id() == 0) {                                             \
      bool exists = lane < get_num_sub_groups();                               \
      T result = scanLanes(exists ? TOTALS(T)[lane] : identity, op);           \
      if (exists)                                                              \
        RESULTS(T)[lane] = result;                                             \
    }                                                                          \
    __oclc_barrier();                                                          \
  }                                                                            \
  BUILTIN T __oclc_group_reduce(T value, T identity, int op) {                 \
    scanTotals(scanLanes(value, op), identity, op);                            \
    return RESULTS(T)[get_num_sub_groups() - 1];                               \
  }                                                                            \
  BUILTIN T __oclc_group_scan(T value, T identity, int op) {                   \
    uint lane = get_sub_group_local_id(), group = get_sub_group_id();          \
    T partial = scanLanes(value, op), before = fromWhole(partial, lane - 1);   \
    scanTotals(partial, identity, op);                                         \
    return combine(group ? RESULTS(T)[group - 1] : identity,                   \
                   lane ? before : identity, op);                              \
  }
DEFINE_COLLECTIVES(int, uint)
DEFINE_COLLECTIVES(long, ulong)
DEFINE_COLLECTIVES(float, float)
DEFINE_COLLECTIVES(double, double)

#define DEFINE_GROUP_BROADCAST(T)                                              \
  BUILTIN T __oclc_group_broadcast(T value, bool mine) {                       \
    __oclc_barrier();                                                          \
    if (mine)                                                                  \
      *RESULTS(T) = value;                                                     \
    __oclc_barrier();                                                          \
    return *RESULTS(T);                                                        \
  }
DEFINE_GROUP_BROADCAST(int)
DEFINE_GROUP_BROADCAST(long)

bool __oclc_has_fma(void) { return true; }
