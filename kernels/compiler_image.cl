// Each work-item reads or writes one texel, or makes one query.

#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif

// READ may use the coordinates `at`, or `texel` as integers.
#define READ_TEST(NAME, IMAGE, COLOR, READ)                                    \
  kernel void NAME(IMAGE image, sampler_t sampler, global const float4 *where, \
                   global COLOR *out) {                                        \
    float4 at = where[get_global_id(0)];                                       \
    int4 texel = convert_int4(at);                                             \
    out[get_global_id(0)] = READ;                                              \
  }

#define CONSTANT_SAMPLER_TEST(NAME, FLAGS)                                     \
  constant sampler_t NAME##_sampler = FLAGS;                                   \
  READ_TEST(NAME, read_only image2d_t, float4,                                 \
            read_imagef(image, NAME##_sampler, at.xy))

#define WRITE_TEST(NAME, IMAGE, COLOR, WRITE)                                  \
  kernel void NAME(IMAGE image, global const int4 *where,                      \
                   global const COLOR *in) {                                   \
    int4 texel = where[get_global_id(0)];                                      \
    COLOR color = in[get_global_id(0)];                                        \
    WRITE;                                                                     \
  }

#define QUERY_TEST(NAME, IMAGE, QUERY)                                         \
  kernel void NAME(IMAGE image, global int4 *out) { *out = (int4)(QUERY); }

// Each work-item reads a texel of a row, or the border, and writes another's.
#define PACKED_TEST(NAME)                                                      \
  kernel void NAME(read_only image2d_t in, write_only image2d_t out,           \
                   global float4 *colors) {                                    \
    const sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;           \
    int2 at = (int2)(get_global_id(0), 0);                                     \
    if (at.x < get_image_width(out))                                           \
      write_imagef(out, at, colors[at.x]);                                     \
    colors[at.x] = read_imagef(in, border, at);                                \
  }
