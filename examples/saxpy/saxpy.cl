#include "factor.h"

kernel void saxpy(global const float *x, global float *y) {
  size_t i = get_global_id(0);
  y[i] += FACTOR * x[i];
}
