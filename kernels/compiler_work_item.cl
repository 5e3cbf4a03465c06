// The work-item functions. Each work-item writes a row with a function's value
// for the dimensions 0 to 3, first as constants and then as run-time values.

global ulong *row_of(global ulong *out) {
  size_t index = 0;
  for (int d = 2; d >= 0; d--)
    index =
        index * get_global_size(d) + get_global_id(d) - get_global_offset(d);
  return out + 8 * index;
}

#define ROW_TEST(NAME, EXPRESSION)                                             \
  ulong NAME##_in(uint d) { return EXPRESSION; }                               \
  kernel void NAME(global ulong *out, uint dimensions) {                       \
    global ulong *row = row_of(out);                                           \
    vstore4((ulong4)(NAME##_in(0), NAME##_in(1), NAME##_in(2), NAME##_in(3)),  \
            0, row);                                                           \
    for (uint d = 0; d < dimensions; d++)                                      \
      row[4 + d] = NAME##_in(d);                                               \
  }

#define SUB_GROUP_TEST(NAME)                                                   \
  kernel void NAME(global ulong *out) {                                        \
    vstore8((ulong8)(get_sub_group_id(), get_sub_group_local_id(),             \
                     get_sub_group_size(), get_max_sub_group_size(),           \
                     get_num_sub_groups(), get_enqueued_num_sub_groups(),      \
                     sub_group_reduce_add(1), 0),                              \
            0, row_of(out));                                                   \
  }
