// Work-group and sub-group functions. Each work-item says which team, a
// work-group or a sub-group, it is in, and evaluates an expression of its value
// x and its number n. The host first launches with `go` at 0, to learn the
// teams.

// The team, the position in it, and the size of a full team.
uint4 in_work_group(void) {
  uint group = get_group_id(0) +
               get_num_groups(0) *
                   (get_group_id(1) + get_num_groups(1) * get_group_id(2));
  return (uint4)(group, get_local_linear_id(), 0, 0);
}

#ifdef __opencl_c_subgroups
uint4 in_sub_group(void) {
  return (uint4)(in_work_group().x * 1024 + get_sub_group_id(),
                 get_sub_group_local_id(), get_max_sub_group_size(), 0);
}

// The bits of a ballot that stand for a work-item.
uint4 in_use(void) {
  int4 bits = clamp((int)get_sub_group_size() - (int4)(0, 32, 64, 96), 0, 32);
  return convert_uint4(((ulong4)1 << convert_ulong4(bits)) - 1);
}
#endif

#define TEST(NAME, PLACE, GUARD, T, R, EXPRESSION)                             \
  kernel void NAME(global uint4 *places, global const T *values,               \
                   global const uint *numbers, global const uchar *active,     \
                   global R *results, int go) {                                \
    size_t i = get_global_linear_id();                                         \
    places[i] = PLACE();                                                       \
    T x = values[i];                                                           \
    uint n = numbers[i];                                                       \
    if (GUARD)                                                                 \
      results[i] = EXPRESSION;                                                 \
  }

#define WORK_GROUP_TEST(NAME, T, R, EXPRESSION)                                \
  TEST(NAME, in_work_group, go, T, R, EXPRESSION)
#define SUB_GROUP_TEST(NAME, T, R, EXPRESSION)                                 \
  TEST(NAME, in_sub_group, go, T, R, EXPRESSION)
#define NON_UNIFORM_TEST(NAME, T, R, EXPRESSION)                               \
  TEST(NAME, in_sub_group, active[i], T, R, EXPRESSION)

#define BROADCAST(X, N, SIZE_X, SIZE_Y)                                        \
  (get_work_dim() == 1 ? work_group_broadcast(X, N)                            \
   : get_work_dim() == 2                                                       \
       ? work_group_broadcast(X, N % SIZE_X, N / SIZE_X)                       \
       : work_group_broadcast(X, N % SIZE_X, N / SIZE_X % SIZE_Y,              \
                              N / SIZE_X / SIZE_Y))

// A cluster's size must be a constant, and at most that of a sub-group.
#define REDUCE(F, SIZE) F(x, SIZE)
#define ROTATE(F, SIZE) F(x, n % SIZE, SIZE)
#define CLUSTER(T, CALL, F, SIZE)                                              \
  (T)(get_max_sub_group_size() >= SIZE ? CALL(F, SIZE) : 0)
#define CLUSTERS(T, CALL, F)                                                   \
  (T##4)(CLUSTER(T, CALL, F, 1), CLUSTER(T, CALL, F, 2),                       \
         CLUSTER(T, CALL, F, 4), CLUSTER(T, CALL, F, 16))
