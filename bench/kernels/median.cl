// The median of 5 x 5 pixels, by insertion into a sorted array.
kernel void median(global const uchar *in, global uchar *out, int width,
                   int height) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  uchar window[25];
  int count = 0;
  for (int dy = -2; dy <= 2; dy++)
    for (int dx = -2; dx <= 2; dx++) {
      int2 p = clamp(at + (int2)(dx, dy), (int2)0, (int2)(width, height) - 1);
      uchar value = in[mad24(p.y, width, p.x)];
      int k = count++;
      for (; k > 0 && window[k - 1] > value; k--)
        window[k] = window[k - 1];
      window[k] = value;
    }
  out[mad24(at.y, width, at.x)] = window[12];
}
