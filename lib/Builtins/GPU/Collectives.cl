// Work-group collectives on GPUs. Each sub-group combines its own values and
// posts their total in local memory. After one barrier, each sub-group combines
// the totals that it needs.

#include "Builtins/GPU/Lanes.h"

/// The back end answers this, and so saves a barrier in a first collective.
bool __oclc_scratch_was_used(void);

#define TOTALS(T) ((local T *)__oclc_group_scratch())

HELPER bool allSubGroupsAreWhole(void) {
  return groupSize() % __oclc_sub_group_width() == 0;
}

HELPER int reduceLanes(int x, int op) { return __oclc_reduce_lanes(x, op); }
#define DEFINE_REDUCE_LANES(T)                                                 \
  HELPER T reduceLanes(T x, int op) { return butterfly(x, op); }
DEFINE_REDUCE_LANES(long)
DEFINE_REDUCE_LANES(float)
DEFINE_REDUCE_LANES(double)

// No work-group has more sub-groups than a whole sub-group has lanes.
#define DEFINE_COLLECTIVES(T, U)                                               \
  HELPER void post(T x, uint slot, bool mine) {                                \
    if (__oclc_scratch_was_used())                                             \
      __oclc_barrier();                                                        \
    if (mine)                                                                  \
      TOTALS(T)[slot] = x;                                                     \
    __oclc_barrier();                                                          \
  }                                                                            \
  HELPER void postFromLastLane(T x) {                                          \
    post(x, get_sub_group_id(),                                                \
         get_sub_group_local_id() == get_sub_group_size() - 1);                \
  }                                                                            \
  HELPER T scanLanes(T x, int op) {                                            \
    return BY_CODE(T, U, sub_group_scan_inclusive_, X_AS);                     \
  }                                                                            \
  HELPER T reduceTotals(uint count, T identity, int op) {                      \
    uint lane = get_sub_group_local_id();                                      \
    if (allSubGroupsAreWhole())                                                \
      return reduceLanes(lane < count ? TOTALS(T)[lane] : identity, op);       \
    T result = identity;                                                       \
    for (uint i = 0; i < count; ++i)                                           \
      result = combine(result, TOTALS(T)[i], op);                              \
    return result;                                                             \
  }                                                                            \
  BUILTIN T __oclc_group_reduce(T value, T identity, int op) {                 \
    postFromLastLane(allSubGroupsAreWhole() ? reduceLanes(value, op)           \
                                            : scanLanes(value, op));           \
    return reduceTotals(get_num_sub_groups(), identity, op);                   \
  }                                                                            \
  BUILTIN T __oclc_group_scan(T value, T identity, int op) {                   \
    uint lane = get_sub_group_local_id();                                      \
    T partial = scanLanes(value, op), before = fromWhole(partial, lane - 1);   \
    postFromLastLane(partial);                                                 \
    return combine(reduceTotals(get_sub_group_id(), identity, op),             \
                   lane ? before : identity, op);                              \
  }
FOR_CARRIERS(DEFINE_COLLECTIVES)

// C is the type that carries T.
#define DEFINE_SUB_GROUP_REDUCE(T, C, Op)                                      \
  BUILTIN T sub_group_reduce_##Op(T x) {                                       \
    uint size = get_sub_group_size();                                          \
    return size == __oclc_sub_group_width()                                    \
               ? (T)reduceLanes((C)x, CODE_##Op(T))                            \
               : fromWhole(sub_group_scan_inclusive_##Op(x), size - 1);        \
  }
#define DEFINE_SUB_GROUP_REDUCES(T, S, N, C)                                   \
  DEFINE_SUB_GROUP_REDUCE(T, C, add)                                           \
  DEFINE_SUB_GROUP_REDUCE(T, C, min) DEFINE_SUB_GROUP_REDUCE(T, C, max)
FOR_EACH(INTEGERS_UP_TO_32, SCALAR, DEFINE_SUB_GROUP_REDUCES, int)
FOR_EACH(FLOAT, SCALAR, DEFINE_SUB_GROUP_REDUCES, float)

#define DEFINE_GROUP_BROADCAST(T)                                              \
  BUILTIN T __oclc_group_broadcast(T value, bool mine) {                       \
    post(value, 0, mine);                                                      \
    return *TOTALS(T);                                                         \
  }
DEFINE_GROUP_BROADCAST(int)
DEFINE_GROUP_BROADCAST(long)
