kernel void collatz(global uint *steps) {
  ulong n = get_global_id(0) + 1;
  uint count = 0;
  while (n != 1) {
    if (n & 1)
      n = 3 * n + 1;
    else
      n /= 2;
    count++;
  }
  steps[get_global_id(0)] = count;
}
