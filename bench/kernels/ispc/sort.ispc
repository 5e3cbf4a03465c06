// A pass of a radix sort. `places` has a number for each digit and strip of the
// keys. A strip for each program instance would take gathers and scatters, and
// longer than this uniform code. So would int indices.
#define DIGITS 256
// With a task for each core, the keys that a core has counted stay in its cache.
#define FIRST_STRIP(index) (strips * (index) / taskCount)

task void count_strips(const uniform unsigned int keys[], uniform int places[],
                       uniform int strips, uniform int length, uniform int shift) {
  for (uniform int strip = FIRST_STRIP(taskIndex); strip < FIRST_STRIP(taskIndex + 1); strip++) {
    uniform int counts[DIGITS];
    foreach (digit = 0 ... DIGITS)
      counts[digit] = 0;
    const uniform unsigned int *uniform own = keys + strip * length;
#pragma unroll 8
    for (uniform int64 i = 0; i < length; i++)
      counts[own[i] >> shift & (DIGITS - 1)]++;
    for (uniform int digit = 0; digit < DIGITS; digit++)
      places[digit * strips + strip] = counts[digit];
  }
}

export void count(const uniform unsigned int keys[], uniform int places[],
                  uniform int strips, uniform int length, uniform int shift) {
  launch[num_cores()] count_strips(keys, places, strips, length, shift);
}

export void accumulate(uniform int places[], uniform int strips) {
  uniform int sum = 0;
  for (uniform int i = 0; i < DIGITS * strips; i++) {
    uniform int count = places[i];
    places[i] = sum;
    sum += count;
  }
}

task void scatter_strips(const uniform unsigned int keys[], uniform unsigned int out[],
                         const uniform int places[], uniform int strips,
                         uniform int length, uniform int shift) {
  for (uniform int strip = FIRST_STRIP(taskIndex); strip < FIRST_STRIP(taskIndex + 1); strip++) {
    uniform int next[DIGITS];
    for (uniform int digit = 0; digit < DIGITS; digit++)
      next[digit] = places[digit * strips + strip];
    const uniform unsigned int *uniform own = keys + strip * length;
#pragma unroll 8
    for (uniform int64 i = 0; i < length; i++) {
      uniform unsigned int key = own[i];
      out[next[key >> shift & (DIGITS - 1)]++] = key;
    }
  }
}

export void scatter(const uniform unsigned int keys[], uniform unsigned int out[],
                    const uniform int places[], uniform int strips, uniform int length,
                    uniform int shift) {
  launch[num_cores()] scatter_strips(keys, out, places, strips, length, shift);
}
