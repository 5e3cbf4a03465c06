// One pass of a sorting network, with a work-item for each pair.
kernel void bitonic_global(global uint *keys, uint block, uint distance) {
  uint id = get_global_id(0);
  uint left = 2 * id - (id & (distance - 1)), right = left + distance;
  uint a = keys[left], b = keys[right];
  bool ascending = (left & block) == 0;
  keys[left] = ascending ? min(a, b) : max(a, b);
  keys[right] = ascending ? max(a, b) : min(a, b);
}
