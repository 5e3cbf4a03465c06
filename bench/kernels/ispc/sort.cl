// A pass of a radix sort. `places` has a number for each digit and strip of the
// keys. As in sort.ispc, scalar code is the fastest, so a group is one work-item.
#define DIGITS 256
#define ALONE __attribute__((reqd_work_group_size(1, 1, 1)))

kernel ALONE void count(global const uint *restrict keys, global int *restrict places,
                        int strips, int length, int shift) {
  local int counts[DIGITS];
  int strip = get_global_id(0);
  for (int digit = 0; digit < DIGITS; digit++)
    counts[digit] = 0;
  for (int i = 0; i < length; i++)
    counts[keys[strip * length + i] >> shift & (DIGITS - 1)]++;
  for (int digit = 0; digit < DIGITS; digit++)
    places[digit * strips + strip] = counts[digit];
}

kernel ALONE void accumulate(global int *restrict places, int strips) {
  int sum = 0;
  for (int i = 0; i < DIGITS * strips; i++) {
    int count = places[i];
    places[i] = sum;
    sum += count;
  }
}

kernel ALONE void scatter(global const uint *restrict keys, global uint *restrict out,
                          global const int *restrict places, int strips, int length,
                          int shift) {
  local int next[DIGITS];
  int strip = get_global_id(0);
  for (int digit = 0; digit < DIGITS; digit++)
    next[digit] = places[digit * strips + strip];
  for (int i = 0; i < length; i++) {
    uint key = keys[strip * length + i];
    out[next[key >> shift & (DIGITS - 1)]++] = key;
  }
}
