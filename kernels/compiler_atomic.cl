// Each work-item applies one atomic function to a cell of type CELL, and keeps
// the value that the cell had. The expressions may use the pointer p, the
// operand v and the comparand w, and set `ok`.
//
//   mode 0, 1: work-item i takes global cell i % count; in mode 1 count is 1,
//              and the compiler can see that all share one address.
//   mode 2, 3: the same with `count` cells for each group, in local memory.

#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

#define ATOMIC_TEST(NAME, T, CELL, GLOBAL, ONE_GLOBAL, LOCAL)                  \
  kernel void NAME(global T *cells, local T *tile, global const T *operands,   \
                   global const T *comparands, global T *olds,                 \
                   global int *oks, uint count, int mode) {                    \
    uint i = get_global_id(0), me = get_local_id(0);                           \
    T v = operands[i], w = comparands[i], old;                                 \
    int ok = 0;                                                                \
    if (mode == 0) {                                                           \
      volatile global CELL *p = (global CELL *)cells + i % count;              \
      old = GLOBAL;                                                            \
    } else if (mode == 1) {                                                    \
      volatile global CELL *p = (global CELL *)cells;                          \
      old = ONE_GLOBAL;                                                        \
    } else {                                                                   \
      cells += get_group_id(0) * count;                                        \
      if (me < count)                                                          \
        tile[me] = cells[me];                                                  \
      barrier(CLK_LOCAL_MEM_FENCE);                                            \
      if (mode == 2) {                                                         \
        volatile local CELL *p = (local CELL *)tile + me % count;              \
        old = LOCAL;                                                           \
      } else {                                                                 \
        volatile local CELL *p = (local CELL *)tile;                           \
        old = LOCAL;                                                           \
      }                                                                        \
      barrier(CLK_LOCAL_MEM_FENCE);                                            \
      if (me < count)                                                          \
        cells[me] = tile[me];                                                  \
    }                                                                          \
    olds[i] = old;                                                             \
    oks[i] = ok;                                                               \
  }
