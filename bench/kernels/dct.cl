// The cosine transform of each 8 x 8 block, which one work-group takes.
kernel void dct(global const uchar *in, global const float *basis,
                global float *out, local float *rows, uint width) {
  uint x = get_local_id(0), y = get_local_id(1);
  uint corner = get_group_id(1) * 8 * width + get_group_id(0) * 8;
  float sum = 0;
  for (uint k = 0; k < 8; k++)
    sum += basis[k * 8 + x] * (in[corner + y * width + k] - 128);
  rows[y * 8 + x] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  sum = 0;
  for (uint k = 0; k < 8; k++)
    sum += basis[k * 8 + y] * rows[k * 8 + x];
  out[corner + y * width + x] = sum;
}
