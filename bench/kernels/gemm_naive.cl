kernel void gemm_naive(global const float *a, global const float *b,
                       global float *c, int n) {
  int col = get_global_id(0), row = get_global_id(1);
  if (row >= n || col >= n)
    return;
  float sum = 0;
  for (int k = 0; k < n; k++)
    sum += a[row * n + k] * b[k * n + col];
  c[row * n + col] = sum;
}
