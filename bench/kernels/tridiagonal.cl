#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// Each work-item solves a system with -1 beside the diagonal. Element k of
// system s is at k * systems + s.
kernel void tridiagonal(global const double *diagonal,
                        global const double *right, global double *x, int size) {
  size_t s = get_global_id(0), systems = get_global_size(0);
  double factor[64], c = 0, d = 0;
  for (int k = 0; k < size; k++) {
    c = 1 / (diagonal[k * systems + s] - c);
    d = (right[k * systems + s] + d) * c;
    factor[k] = c;
    x[k * systems + s] = d;
  }
  for (int k = size - 2; k >= 0; k--)
    x[k * systems + s] = d = x[k * systems + s] + factor[k] * d;
}
