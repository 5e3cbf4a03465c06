// Packed RGB to luma.
kernel void gray(global const uchar *rgb, global uchar *out, int width,
                 int height) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x < width && y < height) {
    int i = y * width + x;
    out[i] =
        (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
  }
}
