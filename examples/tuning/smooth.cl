// Wrong and slow on purpose; see docs/tuning.md.
kernel void smooth(global const float *in, global float *out, int n) {
  local float tile[64];
  int own = get_local_id(0);
  tile[own] = in[get_global_id(0)];
  float mean = (tile[own] + tile[(own + 1) % 64]) / 2;
  out[get_global_id(0)] = exp(-mean * 0.1);
}
