#define ROWS 8

static inline int escape_time(float cx, float cy, uniform int limit) {
  float x = cx, y = cy;
  int i;
  for (i = 0; i < limit; i++) {
    if (x * x + y * y > 4)
      break;
    unmasked {
      float next = x * x - y * y + cx;
      y = 2 * x * y + cy;
      x = next;
    }
  }
  return i;
}

task void rows(uniform int out[], uniform int width, uniform float step,
               uniform int limit) {
  uniform int top = taskIndex * ROWS;
  foreach_tiled (y = top ... top + ROWS, x = 0 ... width)
    out[y * width + x] = escape_time(-2 + x * step, -1 + y * step, limit);
}

export void mandelbrot(uniform int out[], uniform int width, uniform int height,
                       uniform float step, uniform int limit) {
  launch[height / ROWS] rows(out, width, step, limit);
}
