// Each byte of an RGB image becomes the mean of the square around it. The range
// is 3 * width by height, so neighbouring work-items take neighbouring bytes.
kernel void blur(global const uchar *in, global uchar *out, int radius) {
  int x = get_global_id(0), row = get_global_size(0);
  int y = get_global_id(1), height = get_global_size(1);
  int sum = 0, count = 0;
  for (int v = max(y - radius, 0); v <= min(y + radius, height - 1); v++)
    for (int step = -radius; step <= radius; step++) {
      int u = x + 3 * step;
      if (u >= 0 && u < row) {
        sum += in[v * row + u];
        count++;
      }
    }
  out[y * row + x] = (sum + count / 2) / count;
}
