// Work-item functions.

#include "Builtins/Library/Groups.h"

// The primitives take a constant dimension, so all three are asked.
#define DEFINE_QUERY(Name, Beyond)                                             \
  BUILTIN size_t get_##Name(uint dim) {                                        \
    size_t x = __oclc_##Name(0), y = __oclc_##Name(1), z = __oclc_##Name(2);   \
    size_t result = dim == 2 ? z : Beyond;                                     \
    result = dim == 1 ? y : result;                                            \
    return dim == 0 ? x : result;                                              \
  }
DEFINE_QUERY(global_id, 0)
DEFINE_QUERY(global_size, 1)
DEFINE_QUERY(global_offset, 0)
DEFINE_QUERY(local_id, 0)
DEFINE_QUERY(local_size, 1)
DEFINE_QUERY(enqueued_local_size, 1)
DEFINE_QUERY(group_id, 0)
DEFINE_QUERY(num_groups, 1)

BUILTIN uint get_work_dim(void) { return __oclc_work_dim(); }

HELPER size_t idInRange(uint dim) {
  return get_global_id(dim) - get_global_offset(dim);
}

BUILTIN size_t get_global_linear_id(void) {
  size_t row = idInRange(2) * get_global_size(1) + idInRange(1);
  return row * get_global_size(0) + idInRange(0);
}

BUILTIN size_t get_local_linear_id(void) {
  size_t row = get_local_id(2) * get_local_size(1) + get_local_id(1);
  return row * get_local_size(0) + get_local_id(0);
}

HELPER uint enqueuedGroupSize(void) {
  return get_enqueued_local_size(0) * get_enqueued_local_size(1) *
         get_enqueued_local_size(2);
}

HELPER uint subGroupsIn(uint size) {
  return (size + __oclc_sub_group_width() - 1) / __oclc_sub_group_width();
}

BUILTIN uint get_sub_group_local_id(void) { return __oclc_sub_group_lane(); }

BUILTIN uint get_sub_group_id(void) {
  return (uint)get_local_linear_id() / __oclc_sub_group_width();
}

BUILTIN uint get_sub_group_size(void) {
  uint width = __oclc_sub_group_width();
  return min(width, groupSize() - get_sub_group_id() * width);
}

BUILTIN uint get_max_sub_group_size(void) { return __oclc_sub_group_width(); }

BUILTIN uint get_num_sub_groups(void) { return subGroupsIn(groupSize()); }

BUILTIN uint get_enqueued_num_sub_groups(void) {
  return subGroupsIn(enqueuedGroupSize());
}
