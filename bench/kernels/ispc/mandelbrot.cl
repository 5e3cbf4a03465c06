int escape_time(float cx, float cy, int limit) {
  float x = cx, y = cy;
  int i;
  for (i = 0; i < limit; i++) {
    if (x * x + y * y > 4)
      break;
    float next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
  }
  return i;
}

kernel void mandelbrot(global int *restrict out, int width, int height,
                       float step, int limit) {
  int x = get_global_id(0), y = get_global_id(1);
  out[y * width + x] = escape_time(-2 + x * step, -1 + y * step, limit);
}
