#define ROTL(x, n) rotate((uint)(x), (uint)(n))

// The first word of SHA-1's compression of a block that holds a nonce.
kernel void sha1(constant uint *block, global uint *out) {
  uint w[16];
  for (int i = 0; i < 16; i++)
    w[i] = block[i];
  w[0] ^= get_global_id(0);

  uint a = 0x67452301, b = 0xefcdab89, c = 0x98badcfe, d = 0x10325476,
       e = 0xc3d2e1f0;
#pragma unroll
  for (int i = 0; i < 80; i++) {
    if (i >= 16)
      w[i & 15] = ROTL(
          w[(i - 3) & 15] ^ w[(i - 8) & 15] ^ w[(i - 14) & 15] ^ w[i & 15], 1);
    uint f = i < 20   ? bitselect(d, c, b) + 0x5a827999
             : i < 40 ? (b ^ c ^ d) + 0x6ed9eba1
             : i < 60 ? bitselect(b, c, b ^ d) + 0x8f1bbcdc
                      : (b ^ c ^ d) + 0xca62c1d6;
    uint t = ROTL(a, 5) + f + e + w[i & 15];
    e = d;
    d = c;
    c = ROTL(b, 30);
    b = a;
    a = t;
  }
  out[get_global_id(0)] = a + 0x67452301;
}
