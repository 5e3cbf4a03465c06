// NV12: a plane of brightness, then a pair of colour bytes for 2 x 2 pixels.
kernel void video_to_rgb(global const uchar *frame, global uchar4 *out,
                         int width, int height) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height)
    return;
  float luma = 1.164f * (frame[y * width + x] - 16);
  float2 uv =
      convert_float2(vload2(x / 2, frame + (height + y / 2) * width)) - 128;
  float4 colour = (float4)(luma + 1.596f * uv.y,
                           luma - 0.392f * uv.x - 0.813f * uv.y,
                           luma + 2.017f * uv.x, 255);
  out[y * width + x] = convert_uchar4_sat_rte(colour);
}
