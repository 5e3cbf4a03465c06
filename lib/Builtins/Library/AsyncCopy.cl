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

// cl_khr_extended_async_copies.
#define PLANE_PARAMETERS(To, From)                                             \
  To void *to, size_t toOffset, const From void *from, size_t fromOffset,      \
      size_t size, size_t width, size_t lines
#define COPY_3D(To, From)                                                      \
  BUILTIN event_t async_work_group_copy_3D3D(                                  \
      PLANE_PARAMETERS(To, From), size_t planes, size_t fromLine,              \
      size_t fromPlane, size_t toLine, size_t toPlane, event_t event)
#define COPY_2D(To, From)                                                      \
  BUILTIN event_t async_work_group_copy_2D2D(                                  \
      PLANE_PARAMETERS(To, From), size_t fromLine, size_t toLine, event_t event)

// A line is copied in words where all is aligned for that, and else in bytes.
#define DEFINE_BOX_COPIES(To, From)                                            \
  COPY_3D(To, From);                                                           \
  COPY_3D(To, From) {                                                          \
    bool inWords = ((uintptr_t)to | (uintptr_t)from | size) % 4 == 0;          \
    for (size_t z = 0; z < planes; ++z)                                        \
      for (size_t y = 0; y < lines; ++y) {                                     \
        To char *a = (To char *)to + (toOffset + z * toPlane + y * toLine) * size; \
        const From char *b = (const From char *)from +                         \
                             (fromOffset + z * fromPlane + y * fromLine) * size; \
        if (inWords)                                                           \
          event = async_work_group_copy((To uint *)a, (const From uint *)b,    \
                                        width * size / 4, event);              \
        else                                                                   \
          event = async_work_group_copy(a, b, width * size, event);            \
      }                                                                        \
    return event;                                                              \
  }                                                                            \
  COPY_2D(To, From);                                                           \
  COPY_2D(To, From) {                                                          \
    return async_work_group_copy_3D3D(to, toOffset, from, fromOffset, size,    \
                                      width, lines, 1, fromLine, 0, toLine, 0, \
                                      event);                                  \
  }
DEFINE_BOX_COPIES(local, global)
DEFINE_BOX_COPIES(global, local)
