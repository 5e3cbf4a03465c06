// The sub-group functions that all of a sub-group's work-items must reach.

#include "Builtins/Library/Groups.h"

BUILTIN int sub_group_any(int x) { return __oclc_ballot_whole(x) != 0; }
BUILTIN int sub_group_all(int x) { return __oclc_ballot_whole(!x) == 0; }

FOR_EACH(NUMBERS, WIDTHS, DEFINE_BROADCAST, sub_group_broadcast, fromWhole)

// A scan reads only lower lanes, and so also serves a sub-group that is short.
#define DEFINE_SCANS(T, S, N, Op)                                              \
  BUILTIN T sub_group_scan_inclusive_##Op(T x) {                               \
    uint lane = __oclc_sub_group_lane();                                       \
    for (uint step = 1; step < __oclc_sub_group_width(); step *= 2) {          \
      T sum = op_##Op(fromWhole(x, lane - step), x);                           \
      x = lane >= step ? sum : x;                                              \
    }                                                                          \
    return x;                                                                  \
  }                                                                            \
  BUILTIN T sub_group_scan_exclusive_##Op(T x) {                               \
    uint lane = __oclc_sub_group_lane();                                       \
    T before = fromWhole(sub_group_scan_inclusive_##Op(x), lane - 1);          \
    return lane ? before : IDENTITY_##Op(S);                                   \
  }                                                                            \
  BUILTIN T sub_group_reduce_##Op(T x) {                                       \
    uint last = 63 - clz(__oclc_ballot_whole(true));                           \
    return fromWhole(sub_group_scan_inclusive_##Op(x), last);                  \
  }
FOR_EACH(NUMBERS, SCALAR, DEFINE_SCANS, add)
FOR_EACH(NUMBERS, SCALAR, DEFINE_SCANS, min)
FOR_EACH(NUMBERS, SCALAR, DEFINE_SCANS, max)
