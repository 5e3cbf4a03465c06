// Comes before the kernels that the host also compiles, as C++, to get their
// expected results. They must be free of races and of undefined behaviour in
// both languages.

// For each work-item, In has a random number, Out has four zeros, and Tile has
// one undefined number. N is the same for all, from 0 to 12.
#define TWIN_PARAMETERS                                                        \
  global uint *Out, global const uint *In, local uint *Tile, uint N
#ifndef TWIN
#define TWIN(NAME) kernel void compiler_##NAME(TWIN_PARAMETERS)
#endif

// The work-item's linear position in the range and in its group.
#define POSITION(D) (get_global_id(D) - get_global_offset(D))
#define ITEM                                                                   \
  (uint)(POSITION(0) + get_global_size(0) *                                    \
                           (POSITION(1) + get_global_size(1) * POSITION(2)))
#define LOCAL_ITEM                                                             \
  (uint)(get_local_id(0) +                                                     \
         get_local_size(0) *                                                   \
             (get_local_id(1) + get_local_size(1) * get_local_id(2)))
#define GROUP_SIZE                                                             \
  (uint)(get_local_size(0) * get_local_size(1) * get_local_size(2))
