// One radix-2 pass of Stockham's algorithm, on a transform for each row.
kernel void fft_global(global const float2 *in, global float2 *out, int span) {
  int i = get_global_id(0), pairs = get_global_size(0);
  in += get_global_id(1) * 2 * pairs;
  out += get_global_id(1) * 2 * pairs;
  int k = i & (span - 1);
  float c, s = sincos(-M_PI_F * k / span, &c);
  float2 a = in[i], b = in[i + pairs];
  b = (float2)(b.x * c - b.y * s, b.x * s + b.y * c);
  int j = 2 * i - k;
  out[j] = a + b;
  out[j + span] = a - b;
}
