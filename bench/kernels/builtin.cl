// Times one EXPRESSION of the values x, y and z of type T, whose result has type
// R. The operands fit the second-level cache, and lie between LOW and HIGH.
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif


float scatter(uint i) {
  i *= 0x9e3779b1;
  return (i ^ i >> 15) * 0x85ebca6b * 0x1p-32f;
}

kernel void fill(global T *xs, global T *ys, global T *zs) {
  size_t i = get_global_id(0);
  xs[i] = (T)(LOW + (HIGH - LOW) * scatter(3 * i + 1));
  ys[i] = (T)(OTHER_LOW + (OTHER_HIGH - OTHER_LOW) * scatter(3 * i + 2));
  zs[i] = (T)(OTHER_LOW + (OTHER_HIGH - OTHER_LOW) * scatter(3 * i + 3));
}

constant sampler_t Nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t Linear =
    CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;

kernel void run(global const T *xs, global const T *ys, global const T *zs,
                global R *out, global T *scratch, int turns
#ifdef USES_IMAGE
                ,
                read_only image2d_t image
#endif
) {
  local T shared[GROUP_SIZE];
  size_t i = get_global_id(0), lid = get_local_id(0);
  R sum = 0;
  for (int turn = 0; turn < turns; turn++) {
    size_t j = i + (size_t)turn * STRIDE;
    T x = xs[j], y = ys[j], z = zs[j], second;
    int exponent;
    event_t event;
    sum += (EXPRESSION);
  }
  out[i] = sum;
}
