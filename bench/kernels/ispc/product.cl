// A work-item keeps a column of ROWS results in registers. Dimension 2 counts
// panels of b, each of which stays in the cache.
#define ROWS 8
#define PANEL 64

kernel void product(global const float *restrict a, global const float *restrict b,
                    global float *restrict c, int n) {
  int column = get_global_id(2) * PANEL + get_global_id(0), top = get_global_id(1) * ROWS;
  float sums[ROWS] = {0};
  for (int k = 0; k < n; k++) {
    float right = b[k * n + column];
    for (int i = 0; i < ROWS; i++)
      sums[i] += a[(top + i) * n + k] * right;
  }
  for (int i = 0; i < ROWS; i++)
    c[(top + i) * n + column] = sums[i];
}
