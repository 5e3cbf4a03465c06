// Address spaces, fences, barriers with scopes, and memory orders. Each kernel
// writes one number for each work-item, which compiler_memory.cpp predicts.

#define TEST(NAME) kernel void NAME(global uint *out, global uint *shared)
#define ME get_local_id(0)
#define ID get_global_id(0)
#define GROUP 40

// Each work-item gets the square of its mirror image's id.
#define MIRROR_TEST(NAME, PUBLISH)                                             \
  TEST(NAME) {                                                                 \
    local uint tile[GROUP];                                                    \
    tile[ME] = shared[ID] = ID;                                                \
    PUBLISH;                                                                   \
    out[ID] = tile[GROUP - 1 - ME] * shared[ID - ME + GROUP - 1 - ME];         \
  }
#define BOTH (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

#if __OPENCL_C_VERSION__ >= 200
// Applies F to each memory order, with each scope that spans a work-group.
#define SCOPES(F, ORDER)                                                       \
  F(ORDER, memory_scope_work_group);                                           \
  F(ORDER, memory_scope_device);                                               \
  F(ORDER, memory_scope_all_svm_devices)
#define ORDERS(F)                                                              \
  SCOPES(F, memory_order_relaxed);                                             \
  SCOPES(F, memory_order_acquire);                                             \
  SCOPES(F, memory_order_release);                                             \
  SCOPES(F, memory_order_acq_rel);                                             \
  SCOPES(F, memory_order_seq_cst)
#define FENCE(ORDER, SCOPE) atomic_work_item_fence(BOTH, ORDER, SCOPE)
#define ADD(ORDER, SCOPE) atomic_fetch_add_explicit(counter, 1, ORDER, SCOPE)

// The group's counter, after each work-item has run COUNT.
#define COUNTER_TEST(NAME, COUNT)                                              \
  TEST(NAME) {                                                                 \
    global atomic_uint *counter =                                              \
        (global atomic_uint *)shared + get_group_id(0);                        \
    COUNT;                                                                     \
    barrier(CLK_GLOBAL_MEM_FENCE);                                             \
    out[ID] = atomic_load(counter);                                            \
  }

// Exactly one work-item finds a clear flag, in each of two rounds.
#define FLAG_TEST(NAME, SPACE, FLAG, SET, CLEAR)                               \
  TEST(NAME) {                                                                 \
    local atomic_flag nearby;                                                  \
    local uint winners;                                                        \
    global atomic_flag *far = (global atomic_flag *)shared + get_group_id(0);  \
    SPACE atomic_flag *flag = FLAG;                                            \
    if (ME == 0)                                                               \
      winners = 0;                                                             \
    for (int round = 0; round < 2; round++) {                                  \
      if (ME == 0)                                                             \
        CLEAR;                                                                 \
      barrier(BOTH);                                                           \
      if (!SET)                                                                \
        atomic_inc(&winners);                                                  \
      barrier(BOTH);                                                           \
    }                                                                          \
    out[ID] = winners;                                                         \
  }
#endif

#ifdef __opencl_c_subgroups
// Each work-item reads what the next one in its sub-group wrote.
#define SUB_GROUP_TEST(NAME, PUBLISH)                                          \
  TEST(NAME) {                                                                 \
    local uint tile[GROUP * 2];                                                \
    uint first = get_sub_group_id() * get_max_sub_group_size();                \
    uint next = (get_sub_group_local_id() + 1) % get_sub_group_size();         \
    tile[first + get_sub_group_local_id()] = 7 * get_sub_group_local_id();     \
    PUBLISH;                                                                   \
    out[ID] = ID + tile[first + next] - 7 * next;                              \
  }
#endif

#ifdef cl_khr_subgroup_shuffle
// Work-items that leave a loop at different times are together again after it.
#define RECONVERGENCE_TEST(NAME, SHUFFLE)                                      \
  TEST(NAME) {                                                                 \
    uint lane = get_sub_group_local_id();                                      \
    uint next = (lane + 1) % get_sub_group_size();                             \
    out[ID] = ID;                                                              \
    for (uint round = 0; round < get_work_dim() + 2; round++) {                \
      for (uint i = lane % 5; i < 4 + round; i += get_work_dim())              \
        atomic_max(shared, i);                                                 \
      out[ID] += SHUFFLE(7 * lane + 1, next) - (7 * next + 1);                 \
    }                                                                          \
  }
#endif

#ifdef __opencl_c_generic_address_space
// p points to global, local or private memory, by the work-item's id modulo 3.
#define GENERIC_TEST(NAME, EXPRESSION)                                         \
  __attribute__((noinline)) uint NAME##_of(uint *p) { return EXPRESSION; }     \
  TEST(NAME) {                                                                 \
    local uint tile[GROUP];                                                    \
    uint own = tile[ME] = shared[ID] = ID + 1;                                 \
    uint *choices[3] = {shared + ID, tile + ME, &own};                         \
    out[ID] = NAME##_of(choices[ID % 3]);                                      \
  }
#endif
