// A padded 3 x 3 layer of a neural network, with one index for all outputs.
kernel void conv_layer(global const float *in, global const float *weights,
                       global float *out, int channels, int size, int total) {
  int index = get_global_id(0);
  if (index >= total)
    return;
  int x = index % size, y = index / size % size, filter = index / size / size;
  float sum = 0;
  for (int c = 0; c < channels; c++)
    for (int ky = 0; ky < 3; ky++)
      for (int kx = 0; kx < 3; kx++) {
        int iy = y + ky - 1, ix = x + kx - 1;
        if (iy >= 0 && iy < size && ix >= 0 && ix < size)
          sum += in[(c * size + iy) * size + ix] *
                 weights[((filter * channels + c) * 3 + ky) * 3 + kx];
      }
  out[index] = fmax(sum, 0.f);
}
