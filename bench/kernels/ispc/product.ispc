// A program instance keeps a column of ROWS results in registers. They would
// stay in memory as an array, and int indices would be extended for each load.
#define ROWS 8
#define PANEL 64

task void panel(const uniform float a[], const uniform float b[], uniform float c[],
                uniform int n) {
  uniform int left = taskIndex * PANEL;
  uniform int64 stride = n;
  for (uniform int top = 0; top < n; top += ROWS)
    foreach (column = left ... left + PANEL) {
      float<ROWS> sums = 0;
      const uniform float *uniform rows = a + top * n;
      for (uniform int k = 0; k < n; k++, rows++) {
        float right = b[k * n + column];
#pragma unroll
        for (uniform int i = 0; i < ROWS; i++)
          sums[i] += rows[i * stride] * right;
      }
#pragma unroll
      for (uniform int i = 0; i < ROWS; i++)
        c[(top + i) * n + column] = sums[i];
    }
}

export void product(const uniform float a[], const uniform float b[], uniform float c[],
                    uniform int n) {
  launch[n / PANEL] panel(a, b, c, n);
}
