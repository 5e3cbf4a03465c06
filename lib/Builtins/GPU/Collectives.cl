// Work-group collectives on GPUs. Each sub-group combines its own values and
// posts their total in local memory. After one barrier, each sub-group combines
// the totals that it needs.

#include "Builtins/GPU/Lanes.h"

/// The back end answers this, and so saves a barrier in a first collective.
bool __oclc_scratch_was_used(void);

#define TOTALS(T) ((local T *)__oclc_group_scratch())

HELPER int reduceLanes(int x, uint size, int op) {
  return __oclc_reduce_lanes(x, size, op);
}
#define DEFINE_REDUCE_LANES(T)                                                 \
  HELPER T reduceLanes(T x, uint size, int op) {                               \
    return butterfly(x, size, op);                                             \
  }
DEFINE_REDUCE_LANES(long)
DEFINE_REDUCE_LANES(float)
DEFINE_REDUCE_LANES(double)

// No work-group has more sub-groups than a whole sub-group has lanes. A short
// one may lack the lanes for the totals, and then all add them one by one, so
// that all round alike.
#define DEFINE_COLLECTIVES(T, U)                                               \
  HELPER void post(T x, uint slot, bool mine) {                                \
    if (__oclc_scratch_was_used())                                             \
      __oclc_barrier();                                                        \
    if (mine)                                                                  \
      TOTALS(T)[slot] = x;                                                     \
    __oclc_barrier();                                                          \
  }                                                                            \
  OUT_OF_LINE __attribute__((cold)) T reduceInTurn(                            \
      const local T *totals, uint count, T result, int op) {                   \
    for (uint i = 0; i < count; ++i)                                           \
      result = combine(result, totals[i], op);                                 \
    return result;                                                             \
  }                                                                            \
  HELPER T reduceTotals(uint count, T identity, int op) {                      \
    uint lane = get_sub_group_local_id(), width = __oclc_sub_group_width();    \
    if (groupSize() % width)                                                   \
      return reduceInTurn(TOTALS(T), count, identity, op);                     \
    return reduceLanes(lane < count ? TOTALS(T)[lane] : identity, width, op);  \
  }                                                                            \
  BUILTIN T __oclc_group_reduce(T x, T identity, int op) {                     \
    post(reduceLanes(x, get_sub_group_size(), op), get_sub_group_id(),         \
         get_sub_group_local_id() == 0);                                       \
    return reduceTotals(get_num_sub_groups(), identity, op);                   \
  }                                                                            \
  BUILTIN T __oclc_group_scan(T x, T identity, int op) {                       \
    uint lane = get_sub_group_local_id();                                      \
    T partial = BY_CODE(T, U, sub_group_scan_inclusive_, X_AS);                \
    T before = fromWhole(partial, lane - 1);                                   \
    post(partial, get_sub_group_id(), lane == get_sub_group_size() - 1);       \
    return combine(reduceTotals(get_sub_group_id(), identity, op),             \
                   lane ? before : identity, op);                              \
  }
FOR_CARRIERS(DEFINE_COLLECTIVES)

// C is the type that carries T.
#define DEFINE_SUB_GROUP_REDUCE(T, C, Op)                                      \
  BUILTIN T sub_group_reduce_##Op(T x) {                                       \
    uint size = get_sub_group_size();                                          \
    T result = reduceLanes((C)x, size, CODE_##Op(T));                          \
    return size == __oclc_sub_group_width() ? result : fromWhole(result, 0);   \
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
