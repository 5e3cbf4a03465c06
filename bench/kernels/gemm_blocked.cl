#define TILE 64
#define DEPTH 16
#define BLOCK 4
#define ITEMS (TILE / BLOCK)

// Each work-item keeps BLOCK by BLOCK results in registers.
kernel __attribute__((reqd_work_group_size(ITEMS, ITEMS, 1))) void
gemm_blocked(global const float *restrict a, global const float *restrict b,
             global float *restrict c, int n) {
  local float as[TILE][DEPTH + 1], bs[DEPTH][TILE];
  int tx = get_local_id(0), ty = get_local_id(1);
  int col = get_group_id(0) * TILE, row = get_group_id(1) * TILE;
  float sum[BLOCK][BLOCK] = {{0}};

  for (int t = 0; t < n; t += DEPTH) {
    for (int i = 0; i < BLOCK; i++) {
      as[ty + i * ITEMS][tx] = a[(row + ty + i * ITEMS) * n + t + tx];
      bs[ty][tx + i * ITEMS] = b[(t + ty) * n + col + tx + i * ITEMS];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < DEPTH; k++) {
      float right[BLOCK];
#pragma unroll
      for (int j = 0; j < BLOCK; j++)
        right[j] = bs[k][tx + j * ITEMS];
#pragma unroll
      for (int i = 0; i < BLOCK; i++) {
        float left = as[ty + i * ITEMS][k];
#pragma unroll
        for (int j = 0; j < BLOCK; j++)
          sum[i][j] += left * right[j];
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int i = 0; i < BLOCK; i++)
    for (int j = 0; j < BLOCK; j++)
      c[(row + ty + i * ITEMS) * n + col + tx + j * ITEMS] = sum[i][j];
}
