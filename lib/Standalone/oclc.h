/* What the kernels of all standalone objects have in common. */
/* NOLINTBEGIN */
#ifndef OCLC_STANDALONE_H
#define OCLC_STANDALONE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define OCLC_CHECK_LAYOUT(holds) static_assert(holds, "not a kernel's layout")
extern "C" {
#else
#define OCLC_CHECK_LAYOUT(holds) _Static_assert(holds, "not a kernel's layout")
#endif

/* The work-items of a call. Zeros at the end of `global` are unused dimensions,
   and with any other zero there is nothing to do. A `local` of zeros is chosen
   for you. */
typedef struct oclc_range {
  size_t global[3];
  size_t local[3];
  size_t offset[3];
} oclc_range;

/* What a kernel returns. */
enum {
  OCLC_SUCCESS = 0,
  OCLC_INVALID_RANGE = 1,
  OCLC_INVALID_LOCAL_SIZE = 2,
  OCLC_INVALID_IMAGE = 3,
  OCLC_INVALID_SAMPLER = 4,
  OCLC_TOO_MUCH_LOCAL_MEMORY = 5,
  OCLC_OUT_OF_MEMORY = 6,
  OCLC_UNSUPPORTED_PROCESSOR = 7
};

const char *oclc_status_text(int status);

/* The bits of a `half`. */
typedef uint16_t oclc_half;

/* A height or depth of 0 is 1, and a pitch of 0 leaves no gaps. */
typedef struct oclc_image {
  void *pixels;
  uint32_t channel_order;
  uint32_t channel_type;
  size_t width;
  size_t height;
  size_t depth;       /* Or the number of layers of an array. */
  size_t row_pitch;   /* In bytes. */
  size_t slice_pitch; /* In bytes. */
} oclc_image;

/* Channel orders and types. They equal OpenCL's CL_ constants. */
enum {
  OCLC_R = 0x10B0,
  OCLC_A = 0x10B1,
  OCLC_RG = 0x10B2,
  OCLC_RA = 0x10B3,
  OCLC_RGB = 0x10B4,
  OCLC_RGBA = 0x10B5,
  OCLC_BGRA = 0x10B6,
  OCLC_ARGB = 0x10B7,
  OCLC_INTENSITY = 0x10B8,
  OCLC_LUMINANCE = 0x10B9,
  OCLC_RGBx = 0x10BC,
  OCLC_DEPTH = 0x10BD,
  OCLC_sRGBA = 0x10C1,
  OCLC_sBGRA = 0x10C2,
  OCLC_ABGR = 0x10C3,

  OCLC_SNORM_INT8 = 0x10D0,
  OCLC_SNORM_INT16 = 0x10D1,
  OCLC_UNORM_INT8 = 0x10D2,
  OCLC_UNORM_INT16 = 0x10D3,
  OCLC_UNORM_SHORT_565 = 0x10D4,
  OCLC_UNORM_SHORT_555 = 0x10D5,
  OCLC_UNORM_INT_101010 = 0x10D6,
  OCLC_SIGNED_INT8 = 0x10D7,
  OCLC_SIGNED_INT16 = 0x10D8,
  OCLC_SIGNED_INT32 = 0x10D9,
  OCLC_UNSIGNED_INT8 = 0x10DA,
  OCLC_UNSIGNED_INT16 = 0x10DB,
  OCLC_UNSIGNED_INT32 = 0x10DC,
  OCLC_HALF_FLOAT = 0x10DD,
  OCLC_FLOAT = 0x10DE,
  OCLC_UNORM_INT_101010_2 = 0x10E0
};

/* These, joined with |, as a kernel joins the CLK_ constants. */
typedef uint32_t oclc_sampler;
enum {
  OCLC_NORMALIZED_COORDS_FALSE = 0,
  OCLC_NORMALIZED_COORDS_TRUE = 1,
  OCLC_ADDRESS_NONE = 0,
  OCLC_ADDRESS_CLAMP_TO_EDGE = 2,
  OCLC_ADDRESS_CLAMP = 4,
  OCLC_ADDRESS_REPEAT = 6,
  OCLC_ADDRESS_MIRRORED_REPEAT = 8,
  OCLC_FILTER_NEAREST = 0x10,
  OCLC_FILTER_LINEAR = 0x20
};

/* How many threads work on a call, the caller among them. 0 is the default. */
void oclc_set_threads(unsigned count);

/* Threads of your own. `run` calls task(data, i) for each i below `count`, on
   any threads and in any order, and returns when all of those have. */
typedef struct oclc_pool {
  void (*run)(void *context, size_t count, void (*task)(void *, size_t),
              void *data);
  void *context;
  unsigned threads; /* The largest `count`, or 0 for oclc's number. */
} oclc_pool;

/* Later calls start no thread and use `pool`, which must live until they have
   returned. Null goes back to oclc's threads. */
void oclc_set_pool(const oclc_pool *pool);

#ifdef __cplusplus
}
#endif

#endif
/* NOLINTEND */
