// Intel's block reads and writes. In each test a sub-group reads one block, adds
// 1 and writes it elsewhere, and each work-item keeps what it has read.

#define READ(SUFFIX) intel_sub_group_block_read##SUFFIX
#define WRITE(SUFFIX) intel_sub_group_block_write##SUFFIX

#define BUFFER_TEST(NAME, T, S, WIDTH, SUFFIX)                                 \
  kernel void NAME(global const S *in, global S *out, global T *seen,          \
                   global uint *width) {                                       \
    size_t start = (get_global_id(0) - get_sub_group_local_id()) * WIDTH;      \
    T x = seen[get_global_id(0)] = READ(SUFFIX)(in + start);                   \
    WRITE(SUFFIX)(out + start, (T)(x + (T)1));                                 \
    *width = get_max_sub_group_size();                                         \
  }

// The same, by way of local memory. A group has 64 work-items.
#define LOCAL_TEST(NAME, T, S, WIDTH, SUFFIX)                                  \
  kernel void NAME(global const S *in, global S *out, global T *seen,          \
                   global uint *width) {                                       \
    local S tile[64 * WIDTH] __attribute__((aligned(16)));                     \
    size_t group = get_group_id(0) * 64 * WIDTH;                               \
    size_t start = (get_local_id(0) - get_sub_group_local_id()) * WIDTH;       \
    for (size_t i = get_local_id(0); i < 64 * WIDTH; i += 64)                  \
      tile[i] = in[group + i];                                                 \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
    T x = seen[get_global_id(0)] = READ(SUFFIX)(tile + start);                 \
    WRITE(SUFFIX)(tile + start, (T)(x + (T)1));                                \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
    for (size_t i = get_local_id(0); i < 64 * WIDTH; i += 64)                  \
      out[group + i] = tile[i];                                                \
    *width = get_max_sub_group_size();                                         \
  }

// The blocks lie side by side, from `at` on.
#define IMAGE_TEST(NAME, T, S, WIDTH, SUFFIX)                                  \
  kernel void NAME(read_only image2d_t in, write_only image2d_t out,           \
                   global T *seen, int2 at) {                                  \
    at.x += (get_global_id(0) - get_sub_group_local_id()) * sizeof(S);         \
    T x = seen[get_global_id(0)] = READ(SUFFIX)(in, at);                       \
    WRITE(SUFFIX)(out, at, (T)(x + (T)1));                                     \
  }
