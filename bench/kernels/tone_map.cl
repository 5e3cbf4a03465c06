// Exposure, a soft shoulder and gamma on RGBA pixels.
kernel void tone_map(global const float4 *in, global float4 *out,
                     float exposure, float gamma) {
  size_t i = get_global_id(0);
  float4 pixel = in[i];
  pixel.xyz = pow(tanh(pixel.xyz * exposure), (float3)(1 / gamma));
  out[i] = pixel;
}
