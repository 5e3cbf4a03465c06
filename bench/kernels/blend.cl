// Puts one RGBA picture over another.
kernel void blend(global const uchar4 *top, global const uchar4 *bottom,
                  global uchar4 *out, int n) {
  int i = get_global_id(0);
  if (i >= n)
    return;
  uint4 t = convert_uint4(top[i]), b = convert_uint4(bottom[i]);
  out[i] = convert_uchar4_sat((t * t.w + b * (255 - t.w) + 127) / 255);
}
