// Estimates pi: counts the points of Philox 2x32 that lie in a quarter circle.
kernel void philox(global uint *hits, uint seed, int samples) {
  uint count = 0;
  for (int i = 0; i < samples; i++) {
    uint x = get_global_id(0), y = i, key = seed;
    for (int r = 0; r < 10; r++) {
      uint high = mul_hi(x, 0xd256d193u), low = x * 0xd256d193u;
      x = high ^ key ^ y;
      y = low;
      key += 0x9e3779b9u;
    }
    x >>= 17;
    y >>= 17;
    if (x * x + y * y < 1u << 30)
      count++;
  }
  hits[get_global_id(0)] = count;
}
