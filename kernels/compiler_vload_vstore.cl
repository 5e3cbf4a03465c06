// The vector loads and stores in each address space. Memory is declared with
// elements of type S and accessed as E; V is the vector in registers. Vector i
// begins at element SKEW + i * STEP, so that it is aligned no more than it must
// be. Work-groups have GROUP items.

#define GROUP 24
#define ALIGNED __attribute__((aligned(32)))

// Work-item i loads vector i from each space. The one in local memory was put
// there by another work-item.
#define LOAD_TEST(NAME, LOAD, S, E, V, WIDTH, STEP, SKEW)                      \
  kernel void NAME(global const S *in, constant S *fixed, global V *out) {     \
    local S tile[SKEW + GROUP * STEP] ALIGNED;                                 \
    S own[SKEW + 2 * STEP] ALIGNED;                                            \
    size_t i = get_global_id(0), me = get_local_id(0);                         \
    size_t other = GROUP - 1 - me;                                             \
    for (int k = SKEW; k < SKEW + STEP; k++) {                                 \
      tile[other * STEP + k] = in[(i - me + other) * STEP + k];                \
      own[i % 2 * STEP + k] = in[i * STEP + k];                                \
    }                                                                          \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
    out[4 * i] = LOAD(i, (global const E *)in + SKEW);                         \
    out[4 * i + 1] = LOAD(i, (constant E *)fixed + SKEW);                      \
    out[4 * i + 2] = LOAD(me, (local const E *)tile + SKEW);                   \
    out[4 * i + 3] = LOAD(i % 2, (private const E *)own + SKEW);               \
  }

// Work-item i stores vector i to each space. The results from local and private
// memory are then copied to where the global one went in its buffer.
#define STORE_TEST(NAME, STORE, S, E, V, WIDTH, STEP, SKEW)                    \
  kernel void NAME(global const V *in, global S *direct, global S *viaLocal,   \
                   global S *viaPrivate) {                                     \
    local S tile[SKEW + GROUP * STEP] ALIGNED;                                 \
    S own[SKEW + 2 * STEP] ALIGNED;                                            \
    size_t i = get_global_id(0), me = get_local_id(0);                         \
    size_t other = GROUP - 1 - me;                                             \
    V v = in[i];                                                               \
    STORE(v, i, (global E *)direct + SKEW);                                    \
    STORE(v, me, (local E *)tile + SKEW);                                      \
    STORE(v, i % 2, (private E *)own + SKEW);                                  \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
    for (int k = SKEW; k < SKEW + WIDTH; k++) {                                \
      viaLocal[(i - me + other) * STEP + k] = tile[other * STEP + k];          \
      viaPrivate[i * STEP + k] = own[i % 2 * STEP + k];                        \
    }                                                                          \
  }
