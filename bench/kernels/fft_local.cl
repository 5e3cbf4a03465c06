#define LENGTH 256
#define ITEMS (LENGTH / 4)

float2 times(float2 a, float2 b) {
  return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// A radix-4 Stockham transform for each group, with twiddles from a table.
kernel void fft_local(global const float2 *in, global float2 *out,
                      constant float2 *twiddles) {
  local float2 data[LENGTH];
  int lid = get_local_id(0), base = get_group_id(0) * LENGTH;
  float2 v[4];
  for (int r = 0; r < 4; r++)
    v[r] = in[base + lid + r * ITEMS];

  for (int span = 1; span < LENGTH; span *= 4) {
    int k = lid & (span - 1), j = (lid - k) * 4 + k;
    for (int r = 1; r < 4; r++)
      v[r] = times(v[r], twiddles[r * k * (ITEMS / span)]);
    float2 a = v[0] + v[2], b = v[0] - v[2], c = v[1] + v[3], d = v[1] - v[3];
    d = (float2)(d.y, -d.x);
    data[j] = a + c;
    data[j + span] = b + d;
    data[j + 2 * span] = a - c;
    data[j + 3 * span] = b - d;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int r = 0; r < 4; r++)
      v[r] = data[lid + r * ITEMS];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int r = 0; r < 4; r++)
    out[base + lid + r * ITEMS] = v[r];
}
