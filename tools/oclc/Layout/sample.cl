/* A little of everything that kernels commonly use. See ListFunctions.cpp. */

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#include <stdint.h>

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define TILE 16
#define AT(x, y) ((y) * width + (x))
#if defined(TILE) && TILE > 8 && !defined NOTHING
#define REAL float
#elif TILE == 4
#undef TILE
#endif

typedef enum { Sum, Least = 1 << 2 } Mode;
typedef struct Point {
  float4 position;
  int links[3];
  union {
    uchar4 bytes;
    unsigned int word;
  } tag;
} __attribute__((aligned(16))) Point;

constant sampler_t nearest =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant float weights[2][3] = {{0.25f, 0.5, -1 / 4.f}, {1e-3f, M_PI_F}};

float unused(float x);

static inline __attribute__((always_inline)) uint mix_bits(uint x, ulong k) {
  x ^= (uint)(k >> 32) | ~x << 3;
  x = rotate(x, 7u) * 0x9E3779B9u + x % 17;
  return x & 0xFF ? x / 3 : mul_hi(x, x);
}

inline JOIN(REAL, 4) shade(const float4 colour, float *length_out, Point p) {
  const float3 v = colour.xyz - (float3)(p.position.lo, 1.0f);
  *length_out = sqrt(dot(v, v));
  float4 result = {v.x, -v.y, exp(v.z), 0};
  result.zw *= clamp(fabs(colour.w), 0.0f, 1.0f) / pow(colour.x, 2.2f);
  return result > 0.5f ? fmax(result, 0.1f) : result + 1;
}

kernel void filter(read_only image2d_t in, write_only image2d_t out,
                   global const Point *restrict points, const int width,
                   Point origin) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || !(y < get_image_height(in)))
    return;
  float4 sum = (float4)0.0f;
  float lengths[3] = {0};
#pragma unroll
  for (int i = -1; i <= 1; i++) {
    Point p = i == 0 ? origin : points[AT(x, y)];
    if (p.tag.bytes.s0 == 'x' && points->links[i + 1] != 0)
      continue;
    sum += weights[0][i + 1] *
           shade(read_imagef(in, nearest, (int2)(x + i, y)), &lengths[i + 1], p);
  }
  write_imagef(out, (int2)(x, y), sum / lengths[width % 3]);
}

__attribute__((reqd_work_group_size(TILE, 1, 1))) __kernel void
reduce(__global float *data, volatile __global uint *count, __local int *spare,
       constant short *steps, unsigned long size, int mode, double scale) {
  __local float tile[TILE];
  size_t id = get_local_id(0), first = get_group_id(0) * get_local_size(0);
  bool inside = first + id < size;
  tile[id] = inside ? *(data + first + id) : INFINITY;
  for (uint step = TILE / 2; step > 0; step >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < step)
      switch ((Mode)mode) {
      case Sum:
        tile[id] += tile[id + step];
        break;
      default:
        tile[id] = min(tile[id], tile[id + step]);
      }
  }
  int n = steps[id];
  do {
    spare[n--] = convert_int_sat(floor(tile[0] * scale)) - sizeof(Point);
  } while (n > 0);
  while (mix_bits(as_uint(tile[0]), size) < (char)++n)
    if (atomic_add(count, max(n, 1)) > 9)
      break;
    else
      vstore4(convert_float4((int4)(n)) * log(vload4(n, data)), id, data);
  ((global float2 *)data)[first].y = mad(sin(tile[1]), (float)n, cos(tile[2]));
}
