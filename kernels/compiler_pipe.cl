// Each work-item moves one packet, and gives 0 if it could.

#define MOVE_ALONE(WAY, packet) WAY##_pipe(p, packet)

#define MOVE_RESERVED(WAY, GROUP, count, index, packet)                        \
  ({                                                                           \
    int result = -1;                                                           \
    reserve_id_t id = GROUP##reserve_##WAY##_pipe(p, count);                   \
    if (is_valid_reserve_id(id)) {                                             \
      result = WAY##_pipe(p, id, index, packet);                               \
      GROUP##commit_##WAY##_pipe(p, id);                                       \
    }                                                                          \
    result;                                                                    \
  })
#define MOVE_ITEM(WAY, packet) MOVE_RESERVED(WAY, , 1, 0, packet)
#define MOVE_WORK_GROUP(WAY, packet)                                           \
  MOVE_RESERVED(WAY, work_group_, get_local_size(0), get_local_id(0), packet)
#define MOVE_SUB_GROUP(WAY, packet)                                            \
  MOVE_RESERVED(WAY, sub_group_, get_sub_group_size(),                         \
                get_sub_group_local_id(), packet)

typedef struct {
  uchar bytes[7];
} odd;

#define PIPE_TEST(NAME, MOVE, T)                                               \
  kernel void NAME##_write(write_only pipe T p, global T *packets,             \
                           global int *moved) {                                \
    size_t i = get_global_id(0);                                               \
    moved[i] = !MOVE(write, &packets[i]);                                      \
  }                                                                            \
  kernel void NAME(read_only pipe T p, global T *packets, global int *moved) { \
    T packet;                                                                  \
    size_t i = get_global_id(0);                                               \
    moved[i] = !MOVE(read, &packet);                                           \
    if (moved[i])                                                              \
      packets[i] = packet;                                                     \
  }

#define PIPE_COUNT_TEST(NAME)                                                  \
  kernel void NAME##_write(write_only pipe int p, global uint *counts) {       \
    for (int i = 0; i < 3; ++i)                                                \
      write_pipe(p, &i);                                                       \
    counts[0] = get_pipe_num_packets(p);                                       \
    counts[1] = get_pipe_max_packets(p);                                       \
  }                                                                            \
  kernel void NAME(read_only pipe int p, global uint *counts) {                \
    int packet;                                                                \
    if (!read_pipe(p, &packet))                                                \
      counts[2] = get_pipe_num_packets(p);                                     \
    counts[3] = get_pipe_max_packets(p);                                       \
    counts[4] = is_valid_reserve_id(reserve_read_pipe(p, 3));                  \
    counts[5] = is_valid_reserve_id(CLK_NULL_RESERVE_ID);                      \
  }
