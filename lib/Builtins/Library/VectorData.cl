// vloadn and vstoren, whose addresses are aligned to the element alone.
// Programs pass negative offsets, so the arithmetic is signed.

#include "Builtins/Generic.h"

#define DEFINE_LOAD(Space, T, S, N)                                            \
  BUILTIN T vload##N(size_t offset, const Space S *p) {                        \
    return *(const Space Unaligned##T *)(p + (long)offset * N);                \
  }
#define DEFINE_STORE(Space, T, S, N)                                           \
  BUILTIN void vstore##N(T data, size_t offset, Space S *p) {                  \
    *(Space Unaligned##T *)(p + (long)offset * N) = data;                      \
  }
#define DEFINE_ACCESS(T, S, N)                                                 \
  typedef T Unaligned##T __attribute__((aligned(sizeof(S))));                  \
  FOR_READABLE_SPACES(DEFINE_LOAD, T, S, N)                                    \
  FOR_WRITABLE_SPACES(DEFINE_STORE, T, S, N)
FOR_EACH(NUMBERS, EVEN_VECTORS, DEFINE_ACCESS)

// An access through a pointer to a vector of three would touch a fourth
// element.
#define DEFINE_LOAD3(Space, S)                                                 \
  BUILTIN S##3 vload3(size_t offset, const Space S *p) {                       \
    p += (long)offset * 3;                                                     \
    return (S##3)(p[0], p[1], p[2]);                                           \
  }
#define DEFINE_STORE3(Space, S)                                                \
  BUILTIN void vstore3(S##3 data, size_t offset, Space S *p) {                 \
    FOR_ELEMENTS(i, 3) p[(long)offset * 3 + i] = data[i];                      \
  }
#define DEFINE_ACCESS3(T, S, N)                                                \
  FOR_READABLE_SPACES(DEFINE_LOAD3, S) FOR_WRITABLE_SPACES(DEFINE_STORE3, S)
FOR_EACH(NUMBERS, SCALAR, DEFINE_ACCESS3)
