constant sampler_t bilinear =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void rotate_image(read_only image2d_t in, write_only image2d_t out,
                         float c, float s) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float2 centre = convert_float2(get_image_dim(in)) / 2;
  float2 p = convert_float2(at) + 0.5f - centre;
  p = (float2)(c * p.x - s * p.y, s * p.x + c * p.y) + centre;
  write_imagef(out, at, read_imagef(in, bilinear, p));
}
