// The place of each key, or -1.
kernel void binary_search(global const uint *sorted, global const uint *keys,
                          global int *out, int n) {
  uint key = keys[get_global_id(0)];
  int low = 0, high = n - 1, found = -1;
  while (low <= high) {
    int middle = (low + high) / 2;
    uint value = sorted[middle];
    if (value == key) {
      found = middle;
      break;
    }
    if (value < key)
      low = middle + 1;
    else
      high = middle - 1;
  }
  out[get_global_id(0)] = found;
}
