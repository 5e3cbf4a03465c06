// Each work-item reads a clock in both forms, around some work.

#define CLOCK_TEST(NAME, SCOPE)                                                \
  kernel void NAME(global ulong *times, volatile global uint *work) {          \
    size_t i = get_global_id(0);                                               \
    times[3 * i] = clock_read_##SCOPE();                                       \
    for (int step = 0; step < 5000; ++step)                                    \
      work[i] += step;                                                         \
    uint2 halves = clock_read_hilo_##SCOPE();                                  \
    times[3 * i + 1] = upsample(halves.hi, halves.lo);                         \
    times[3 * i + 2] = clock_read_##SCOPE();                                   \
  }
