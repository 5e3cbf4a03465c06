kernel void mandelbrot(global int *out, int size, int limit) {
  int px = get_global_id(0), py = get_global_id(1);
  float cx = -2.0f + 2.5f * px / size, cy = -1.25f + 2.5f * py / size;
  float x = 0, y = 0;
  int i = 0;
  while (i < limit && x * x + y * y <= 4.0f) {
    float t = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = t;
    i++;
  }
  out[py * size + px] = i;
}
