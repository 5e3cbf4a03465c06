// Copies between global and local memory. The work-items share a copy out among
// themselves and make it at once, so that waiting for it is a barrier.

#include "Builtins/Library/Groups.h"

#define FOR_MY_SHARE(I, Count)                                                 \
  for (size_t I = get_local_linear_id(); I < (Count); I += groupSize())

// Neighbouring work-items take neighbouring elements. A vector of three is
// copied as one of four.
#define DEFINE_COPIES(T, S, To, From, ToStride, FromStride)                    \
  BUILTIN event_t async_work_group_copy(To T *to, const From T *from,          \
                                        size_t count, event_t event) {         \
    FOR_MY_SHARE(i, count * vec_step(T))                                       \
    ((To S *)to)[i] = ((const From S *)from)[i];                               \
    return event;                                                              \
  }                                                                            \
  BUILTIN event_t async_work_group_strided_copy(To T *to, const From T *from,  \
                                                size_t count, size_t stride,   \
                                                event_t event) {               \
    FOR_MY_SHARE(i, count * vec_step(T)) {                                     \
      size_t vector = i / vec_step(T), element = i % vec_step(T);              \
      ((To S *)(to + vector * ToStride))[element] =                            \
          ((const From S *)(from + vector * FromStride))[element];             \
    }                                                                          \
    return event;                                                              \
  }
#define DEFINE_ASYNC(T, S, N)                                                  \
  DEFINE_COPIES(T, S, local, global, 1, stride)                                \
  DEFINE_COPIES(T, S, global, local, stride, 1)                                \
  BUILTIN void prefetch(const global T *p, size_t count) {}
FOR_EACH(NUMBERS, WIDTHS, DEFINE_ASYNC)

#define DEFINE_WAIT(Space)                                                     \
  BUILTIN void wait_group_events(int count, Space event_t *events);            \
  BUILTIN void wait_group_events(int count, Space event_t *events) {           \
    __oclc_barrier();                                                          \
  }
DEFINE_WAIT(private)
DEFINE_WAIT(generic)
