// The sub-group functions of the Khronos extensions, which take in only the
// work-items that reach them. A set of lanes is a ulong.

#include "Builtins/Library/Groups.h"

// A target may replace these two, so they are not in a file that calls them.
uint __oclc_shuffle_whole(uint value, uint lane) {
  return __oclc_shuffle(value, lane);
}

ulong __oclc_ballot_whole(bool predicate) { return __oclc_ballot(predicate); }

HELPER uint myLane(void) { return __oclc_sub_group_lane(); }
HELPER ulong activeLanes(void) { return __oclc_ballot(true); }
HELPER ulong lanesBefore(void) { return (1UL << myLane()) - 1; }
HELPER ulong lanesUpToMine(void) { return (2UL << myLane()) - 1; }
HELPER ulong firstLanes(uint count) { return ULONG_MAX >> (64 - count); }
HELPER ulong allLanes(void) { return firstLanes(get_max_sub_group_size()); }
HELPER ulong myCluster(uint size) {
  return firstLanes(min(size, 64u)) << (myLane() & -size);
}
/// -1 for an empty set.
HELPER int lastOf(ulong lanes) { return 63 - (int)clz(lanes); }

HELPER uint4 toBallot(ulong lanes) { return (uint4)(lanes, lanes >> 32, 0, 0); }
HELPER ulong toLanes(uint4 ballot) { return upsample(ballot.y, ballot.x); }

BUILTIN int sub_group_elect(void) { return myLane() == ctz(activeLanes()); }
BUILTIN int sub_group_non_uniform_any(int x) { return __oclc_ballot(x) != 0; }
BUILTIN int sub_group_non_uniform_all(int x) { return __oclc_ballot(!x) == 0; }

BUILTIN uint4 sub_group_ballot(int x) { return toBallot(__oclc_ballot(x)); }
BUILTIN int sub_group_ballot_bit_extract(uint4 ballot, uint lane) {
  return toLanes(ballot) >> lane & 1;
}
BUILTIN int sub_group_inverse_ballot(uint4 ballot) {
  return sub_group_ballot_bit_extract(ballot, myLane());
}

#define DEFINE_BALLOT_QUERY(Name, Function, Lanes)                             \
  BUILTIN uint sub_group_ballot_##Name(uint4 ballot) {                         \
    return Function(toLanes(ballot) & Lanes());                                \
  }
DEFINE_BALLOT_QUERY(bit_count, popcount, allLanes)
DEFINE_BALLOT_QUERY(inclusive_scan, popcount, lanesUpToMine)
DEFINE_BALLOT_QUERY(exclusive_scan, popcount, lanesBefore)
DEFINE_BALLOT_QUERY(find_lsb, ctz, allLanes)
DEFINE_BALLOT_QUERY(find_msb, lastOf, allLanes)

#define DEFINE_MASK(Name, Lanes)                                               \
  BUILTIN uint4 get_sub_group_##Name##_mask(void) { return toBallot(Lanes); }
DEFINE_MASK(eq, 1UL << myLane())
DEFINE_MASK(lt, lanesBefore())
DEFINE_MASK(le, lanesUpToMine())
DEFINE_MASK(ge, allLanes() & ~lanesBefore())
DEFINE_MASK(gt, allLanes() & ~lanesUpToMine())

FOR_EACH(NUMBERS, WIDTHS, DEFINE_BROADCAST, sub_group_non_uniform_broadcast,
         fromActive)

#define DEFINE_SHUFFLE(T, Name, Lane, ...)                                     \
  BUILTIN T sub_group_##Name(T x __VA_OPT__(, ) __VA_ARGS__) {                 \
    return fromActive(x, Lane);                                                \
  }
#define DEFINE_SHUFFLES(T, S, N)                                               \
  DEFINE_SHUFFLE(T, broadcast_first, ctz(activeLanes()))                       \
  DEFINE_SHUFFLE(T, shuffle, lane, uint lane)                                  \
  DEFINE_SHUFFLE(T, shuffle_xor, myLane() ^ mask, uint mask)                   \
  DEFINE_SHUFFLE(T, shuffle_up, myLane() - delta, uint delta)                  \
  DEFINE_SHUFFLE(T, shuffle_down, myLane() + delta, uint delta)                \
  DEFINE_SHUFFLE(T, rotate, myLane() + delta, int delta)                       \
  DEFINE_SHUFFLE(T, clustered_rotate,                                          \
                 bitselect(myLane(), myLane() + delta, size - 1), int delta,   \
                 uint size)                                                    \
  BUILTIN int sub_group_non_uniform_all_equal(T x) {                           \
    return sub_group_non_uniform_all(x == sub_group_broadcast_first(x));       \
  }
FOR_EACH(NUMBERS, SCALAR, DEFINE_SHUFFLES)

// Each lane of the set points to the one before it. A step takes in that lane's
// partial result and its pointer, and so doubles the reach.
#define DEFINE_SCANS(T, S, N, Op)                                              \
  HELPER T scan_##Op(T x, ulong lanes, uint span) {                            \
    int before = lastOf(lanes & lanesBefore());                                \
    for (uint step = 1; step < span; step *= 2) {                              \
      T sum = op_##Op(fromActive(x, before), x);                               \
      int further = fromActive(before, before);                                \
      x = before < 0 ? x : sum;                                                \
      before = before < 0 ? before : further;                                  \
    }                                                                          \
    return x;                                                                  \
  }                                                                            \
  BUILTIN T sub_group_non_uniform_scan_inclusive_##Op(T x) {                   \
    return scan_##Op(x, activeLanes(), __oclc_sub_group_width());              \
  }                                                                            \
  BUILTIN T sub_group_non_uniform_scan_exclusive_##Op(T x) {                   \
    int before = lastOf(activeLanes() & lanesBefore());                        \
    T sum = fromActive(sub_group_non_uniform_scan_inclusive_##Op(x), before);  \
    return before < 0 ? IDENTITY_##Op(S) : sum;                                \
  }                                                                            \
  BUILTIN T sub_group_non_uniform_reduce_##Op(T x) {                           \
    return fromActive(sub_group_non_uniform_scan_inclusive_##Op(x),            \
                      lastOf(activeLanes()));                                  \
  }                                                                            \
  BUILTIN T sub_group_clustered_reduce_##Op(T x, uint size) {                  \
    ulong cluster = activeLanes() & myCluster(size);                           \
    return fromActive(scan_##Op(x, cluster, size), lastOf(cluster));           \
  }
FOR_EACH(NUMBERS, SCALAR, DEFINE_SCANS, add)
FOR_EACH(NUMBERS, SCALAR, DEFINE_SCANS, mul)
FOR_EACH(NUMBERS, SCALAR, DEFINE_SCANS, min)
FOR_EACH(NUMBERS, SCALAR, DEFINE_SCANS, max)
FOR_EACH(INTEGERS, SCALAR, DEFINE_SCANS, and)
FOR_EACH(INTEGERS, SCALAR, DEFINE_SCANS, or)
FOR_EACH(INTEGERS, SCALAR, DEFINE_SCANS, xor)

HELPER int logical_and(int x, ulong lanes) {
  return (__oclc_ballot(!x) & lanes) == 0;
}
HELPER int logical_or(int x, ulong lanes) {
  return (__oclc_ballot(x) & lanes) != 0;
}
HELPER int logical_xor(int x, ulong lanes) {
  return popcount(__oclc_ballot(x) & lanes) & 1;
}

#define DEFINE_LOGICAL(Op)                                                     \
  BUILTIN int sub_group_non_uniform_reduce_##Op(int x) {                       \
    return Op(x, ULONG_MAX);                                                   \
  }                                                                            \
  BUILTIN int sub_group_non_uniform_scan_inclusive_##Op(int x) {               \
    return Op(x, lanesUpToMine());                                             \
  }                                                                            \
  BUILTIN int sub_group_non_uniform_scan_exclusive_##Op(int x) {               \
    return Op(x, lanesBefore());                                               \
  }                                                                            \
  BUILTIN int sub_group_clustered_reduce_##Op(int x, uint size) {              \
    return Op(x, myCluster(size));                                             \
  }
DEFINE_LOGICAL(logical_and)
DEFINE_LOGICAL(logical_or)
DEFINE_LOGICAL(logical_xor)
