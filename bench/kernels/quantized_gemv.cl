// 32 weights of four bits, and their scale as a half.
typedef struct {
  ushort scale;
  uchar nibbles[16];
} Block;

// A matrix times a vector, with a work-group for each row.
kernel void quantized_gemv(global const Block *matrix, global const float *x,
                           global float *y, local float *partial, int columns) {
  int row = get_group_id(0), lid = get_local_id(0), size = get_local_size(0);
  float sum = 0;
  for (int pair = lid; pair < columns / 2; pair += size) {
    global const Block *block = matrix + row * (columns / 32) + pair / 16;
    float scale = vload_half(0, (global const half *)&block->scale);
    uchar both = block->nibbles[pair % 16];
    int column = pair / 16 * 32 + pair % 16;
    sum += scale *
           (((both & 15) - 8) * x[column] + ((both >> 4) - 8) * x[column + 16]);
  }
  partial[lid] = sum;
  for (int step = size / 2; step > 0; step >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < step)
      partial[lid] += partial[lid + step];
  }
  if (lid == 0)
    y[row] = partial[0];
}
