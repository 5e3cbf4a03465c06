// Loads and stores of floats that are kept as halves.

#include "Builtins/Generic.h"

// The aligned forms give a vector of three the room of four.
#define LOAD(N, P) IF_SCALAR(N, *(P), vload##N(0, P))
#define STORE(N, X, P) IF_SCALAR(N, *(P) = X, vstore##N(X, 0, P))
#define PACKED(N) (p + (long)offset * COUNT(N))
#define ALIGNED(N) (p + (long)offset * vec_step(half##N))

#define DEFINE_LOAD(Space, Name, N, Place)                                     \
  BUILTIN float##N Name##N(size_t offset, const Space half *p) {               \
    return convert_float##N(LOAD(N, Place(N)));                                \
  }
#define DEFINE_LOADS(T, S, N, Name, Place)                                     \
  FOR_READABLE_SPACES(DEFINE_LOAD, Name, N, Place)
FOR_EACH(FLOAT, WIDTHS, DEFINE_LOADS, vload_half, PACKED)
FOR_EACH(FLOAT, VECTORS, DEFINE_LOADS, vloada_half, ALIGNED)

#define DEFINE_STORE(Space, Mode, T, Name, N, Place)                           \
  BUILTIN void Name##N##Mode(T data, size_t offset, Space half *p) {           \
    STORE(N, convert_half##N##Mode(data), Place(N));                           \
  }
#define DEFINE_STORES(T, S, N, Name, Place)                                    \
  FOR_WRITABLE_SPACES(DEFINE_STORE, , T, Name, N, Place)                       \
  FOR_WRITABLE_SPACES(DEFINE_STORE, _rte, T, Name, N, Place)                   \
  FOR_WRITABLE_SPACES(DEFINE_STORE, _rtz, T, Name, N, Place)                   \
  FOR_WRITABLE_SPACES(DEFINE_STORE, _rtp, T, Name, N, Place)                   \
  FOR_WRITABLE_SPACES(DEFINE_STORE, _rtn, T, Name, N, Place)
FOR_EACH(FLOAT_AND_DOUBLE, WIDTHS, DEFINE_STORES, vstore_half, PACKED)
FOR_EACH(FLOAT_AND_DOUBLE, VECTORS, DEFINE_STORES, vstorea_half, ALIGNED)
