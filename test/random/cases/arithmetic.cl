// Arithmetic that is not done the plain way. Vectors divide in floating point,
// which errs most next to a multiple of the divisor. TestCase.h describes
// the launch lines.

// launch divide_longs global=64 local=64 values=64
kernel void divide_longs(PARAMETERS) {
  uint id = get_global_id(0);
  ulong h = 0, bits = upsample(in[id], in[id + 64]) | 1ul << 63;
  for (int shift = 0; shift < u0; ++shift) {
    ulong d = bits >> shift, x = (~0ul >> id % 4 * 9) / d * d - id / 4 % 2;
    h = h * 31 + x / d + x % 1000000007;
    if (d > 1 && d != ~0ul)
      h = h * 31 + (long)x / (long)d + (long)x % -(long)(d >> 1);
  }
  ((global ulong *)narrow)[id] = h;
}

// launch divide_by_uniform global=32 local=32 values=96
kernel void divide_by_uniform(PARAMETERS) {
  uint id = get_global_id(0), h = 0;
  for (int k = 0; k < u0; ++k) {
    uint d = max((in[k] | 1u << 31) >> k % 32, 2u) & ~(k % 2 * 0x8000);
    d = min(max(d, 2u), ~1u);
    uint x = (~0u >> id / 2) / d * d - id % 2;
    h = h * 31 + x / d + (int)x % (int)d;
    ushort2 small = max((ushort)(d & 0xfffe), (ushort)2);
    ushort2 near = (ushort2)(0xffff >> id / 2) / small * small - (ushort)(id % 2);
    h = h * 31 + as_uint(near / small) + as_uint(as_short2(near) % as_short2(small));
  }
  out[id] = h;
}

// launch truncated_powers_of_two global=64 local=64 values=16,13
// LLVM adds exponents to multiply by a power of two, and takes one that was
// truncated to 0 for such.
kernel void truncated_powers_of_two(PARAMETERS) {
  uint id = get_global_id(0);
  global float *mine = (global float *)narrow + id;
  mine[0] = (char)(u0 <= 2 ? 1u : 0x80000000u) * 0.375f;
  mine[64] = (uchar)(1u << u1) * 0.375f;
  mine[128] = (ushort)(1u << id) * 3.f;
  mine[192] = (uint)(1ul << id) * 3.f;
  mine[256] = (uint)(1ul << (u0 + 20)) * 3.f;
  mine[320] = 3.f / (ushort)(in[id] & 1 ? 4 : 0x10000);
}
