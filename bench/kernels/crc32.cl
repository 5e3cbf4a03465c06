// The checksum of each record, by table.
kernel void crc32(global const uchar *data, constant uint *table,
                  global uint *out, int length) {
  global const uchar *record = data + get_global_id(0) * length;
  uint crc = ~0u;
  for (int i = 0; i < length; i++)
    crc = table[(crc ^ record[i]) & 255] ^ (crc >> 8);
  out[get_global_id(0)] = ~crc;
}
