// For each descriptor of 256 bits, the first of the nearest known ones.
kernel void match_features(global const ulong4 *queries,
                           global const ulong4 *known, global int *match,
                           int count) {
  ulong4 query = queries[get_global_id(0)];
  int best = INT_MAX, index = -1;
  for (int k = 0; k < count; k++) {
    ulong4 bits = popcount(query ^ known[k]);
    int distance = bits.x + bits.y + bits.z + bits.w;
    index = distance < best ? k : index;
    best = min(best, distance);
  }
  match[get_global_id(0)] = index;
}
