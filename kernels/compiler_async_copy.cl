// Each work-group copies its `count` elements to local memory in two parts,
// reverses them there, and copies them back out. In global memory the elements
// are `stride` apart.

#define PLAIN(TO, FROM, COUNT, EVENT)                                          \
  async_work_group_copy(TO, FROM, COUNT, EVENT)
#define STRIDED(TO, FROM, COUNT, EVENT)                                        \
  async_work_group_strided_copy(TO, FROM, COUNT, stride, EVENT)

#define COPY_TEST(NAME, COPY, T)                                               \
  kernel void NAME(global const T *in, global T *out, local T *tile,           \
                   uint count, uint stride) {                                  \
    size_t start = get_group_id(0) * count * stride, part = count / 3;         \
    local T *reversed = tile + count;                                          \
    event_t done = COPY(tile, in + start, part, 0);                            \
    done = COPY(tile + part, in + start + part * stride, count - part, done);  \
    wait_group_events(1, &done);                                               \
    for (size_t k = get_local_id(0); k < count; k += get_local_size(0))        \
      reversed[k] = tile[count - 1 - k];                                       \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
    done = COPY(out + start, reversed, count, 0);                              \
    wait_group_events(1, &done);                                               \
  }

// prefetch has no effect but on speed.
#define PREFETCH_TEST(NAME, T)                                                 \
  kernel void NAME(global const T *in, global T *out) {                        \
    prefetch(in, 16);                                                          \
    prefetch((global const T##2 *)in, 8);                                      \
    prefetch((global const T##3 *)in, 4);                                      \
    prefetch((global const T##4 *)in, 4);                                      \
    prefetch((global const T##8 *)in, 2);                                      \
    prefetch((global const T##16 *)in, 1);                                     \
    out[get_global_id(0)] = in[get_global_id(0)];                              \
  }

// A box goes from `in` to a dense tile, and on to `out`. `shape` has the size of
// an element and of the box, and `pitches` those of lines and planes in `in`,
// then in `out`.
#define LINES(TO, TO_OFFSET, FROM, FROM_OFFSET, PITCHES)                       \
  async_work_group_copy_2D2D(TO, TO_OFFSET, FROM, FROM_OFFSET, shape.x,        \
                             shape.y, shape.z, (PITCHES).x, (PITCHES).z, 0)
#define PLANES(TO, TO_OFFSET, FROM, FROM_OFFSET, PITCHES)                      \
  async_work_group_copy_3D3D(TO, TO_OFFSET, FROM, FROM_OFFSET, shape.x,        \
                             shape.y, shape.z, shape.w, (PITCHES).x, (PITCHES).y,  \
                             (PITCHES).z, (PITCHES).w, 0)
#define BOX_TEST(NAME, COPY)                                                   \
  kernel void NAME(global const uint *in, global uint *out, local uint *tile,  \
                   uint4 shape, uint4 pitches) {                               \
    uint2 dense = (uint2)(shape.y, shape.y * shape.z);                         \
    event_t done = COPY(tile, 1, in, 2, ((uint4)(pitches.lo, dense)));         \
    wait_group_events(1, &done);                                               \
    done = COPY(out, 3, tile, 1, ((uint4)(dense, pitches.hi)));                \
    wait_group_events(1, &done);                                               \
  }
