// One step of the seven-point stencil, which keeps the boundary.
kernel void heat(global const float *in, global float *out, int nx, int ny,
                 int nz) {
  int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
  int i = (z * ny + y) * nx + x;
  if (x == 0 || y == 0 || z == 0 || x == nx - 1 || y == ny - 1 || z == nz - 1) {
    out[i] = in[i];
    return;
  }
  out[i] =
      0.4f * in[i] + 0.1f * (in[i - 1] + in[i + 1] + in[i - nx] + in[i + nx] +
                             in[i - nx * ny] + in[i + nx * ny]);
}
