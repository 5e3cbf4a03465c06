// Work-group collectives, for which the target supplies a reduction and a scan
// on four types. C is the one that carries T.

#include "Builtins/Library/Groups.h"

HELPER bool isMyId(uint dim, uint id) { return (uint)get_local_id(dim) == id; }

#define DEFINE_SCANS(T, C, Op)                                                 \
  BUILTIN T work_group_reduce_##Op(T x) {                                      \
    return __oclc_group_reduce((C)x, (C)IDENTITY_##Op(T), CODE_##Op(T));       \
  }                                                                            \
  BUILTIN T work_group_scan_exclusive_##Op(T x) {                              \
    return __oclc_group_scan((C)x, (C)IDENTITY_##Op(T), CODE_##Op(T));         \
  }                                                                            \
  BUILTIN T work_group_scan_inclusive_##Op(T x) {                              \
    return op_##Op(work_group_scan_exclusive_##Op(x), x);                      \
  }

#define DEFINE_COLLECTIVES(T, C)                                               \
  DEFINE_SCANS(T, C, add)                                                      \
  DEFINE_SCANS(T, C, min)                                                      \
  DEFINE_SCANS(T, C, max)                                                      \
  BUILTIN T work_group_broadcast(T a, size_t x, size_t y, size_t z) {          \
    bool mine = isMyId(0, x) & isMyId(1, y) & isMyId(2, z); \
    SIGNED(C, ) bits = AS(SIGNED(T, ), a);                                     \
    return AS(T, (SIGNED(T, ))__oclc_group_broadcast(bits, mine));             \
  }                                                                            \
  BUILTIN T work_group_broadcast(T a, size_t x, size_t y) {                    \
    return work_group_broadcast(a, x, y, 0);                                   \
  }                                                                            \
  BUILTIN T work_group_broadcast(T a, size_t x) {                              \
    return work_group_broadcast(a, x, 0, 0);                                   \
  }
DEFINE_COLLECTIVES(int, int)
DEFINE_COLLECTIVES(uint, int)
DEFINE_COLLECTIVES(long, long)
DEFINE_COLLECTIVES(ulong, long)
DEFINE_COLLECTIVES(half, float)
DEFINE_COLLECTIVES(float, float)
DEFINE_COLLECTIVES(double, double)

#define DEFINE_GROUP_BROADCAST(T)                                              \
  BUILTIN T __oclc_group_broadcast(T value, bool mine) {                       \
    return work_group_reduce_add(mine ? value : 0);                            \
  }
DEFINE_GROUP_BROADCAST(int)
DEFINE_GROUP_BROADCAST(long)

BUILTIN int work_group_any(int x) { return work_group_reduce_max(x != 0); }
BUILTIN int work_group_all(int x) { return work_group_reduce_min(x != 0); }
