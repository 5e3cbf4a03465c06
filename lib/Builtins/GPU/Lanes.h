// Reductions over the lanes of a sub-group. `op` is one of the OCLC_GROUP_
// codes.

#ifndef OCLC_BUILTINS_GPU_LANES_H
#define OCLC_BUILTINS_GPU_LANES_H

#include "Builtins/GPU/Hardware.h"
#include "Builtins/Library/Groups.h"

/// Expands M(type, its unsigned counterpart).
#define FOR_CARRIERS(M)                                                        \
  M(int, uint) M(long, ulong) M(float, float) M(double, double)

/// `Prefix<name>(arguments)` for the operation with the code `op`.
#define BY_CODE(T, U, Prefix, ARGUMENTS)                                       \
  (op == OCLC_GROUP_ADD    ? Prefix##add(ARGUMENTS(T))                         \
   : op == OCLC_GROUP_MIN  ? Prefix##min(ARGUMENTS(T))                         \
   : op == OCLC_GROUP_MAX  ? Prefix##max(ARGUMENTS(T))                         \
   : op == OCLC_GROUP_UMIN ? (T)Prefix##min(ARGUMENTS(U))                      \
                           : (T)Prefix##max(ARGUMENTS(U)))
#define X_AS(T) (T) x
#define X_AND_Y_AS(T) (T) x, (T)y

// The butterfly gives lane 0 the result for the `size` lanes that there are. If
// the sub-group is whole, every lane gets the same, as the operations commute.
#define DEFINE_BUTTERFLY(T, U)                                                 \
  HELPER T combine(T x, T y, int op) {                                         \
    return BY_CODE(T, U, op_, X_AND_Y_AS);                                     \
  }                                                                            \
  HELPER T butterfly(T x, uint size, int op) {                                 \
    for (uint step = 1; step < __oclc_sub_group_width(); step *= 2) {          \
      uint other = __oclc_sub_group_lane() ^ step;                             \
      T both = combine(x, fromWhole(x, other), op);                            \
      x = other < size ? both : x;                                             \
    }                                                                          \
    return x;                                                                  \
  }
FOR_CARRIERS(DEFINE_BUTTERFLY)

#endif
