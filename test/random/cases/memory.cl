// Accesses that the back end rewrites. TestCase.h describes the launch lines.

// launch walk_and_store global=40 local=40 values=23
kernel void walk_and_store(PARAMETERS) {
  uint id = get_global_id(0), sum = 0;
  for (int k = 0; k < u0; ++k)
    narrow[id * 40 + k] = sum += in[id * 9 + k];
}

// launch walk_in_place global=40 local=40 values=23
// Each iteration reads what the one before has stored.
kernel void walk_in_place(PARAMETERS) {
  uint id = get_global_id(0);
  for (int k = 0; k < u0; ++k)
    narrow[id * 40 + k + 1] = narrow[id * 40 + k] * 3 + in[id + k];
}

// launch butterflies global=128 local=128 values=3
// A register's lanes stay within two cache lines, at any misalignment.
kernel void butterflies(PARAMETERS) {
  uint id = get_local_id(0), sum = 0;
  global ulong *wide = (global ulong *)narrow + u0;
  global uint *words = narrow + 1000 + u0;
  for (uint step = 1; step <= 128; step *= 2) {
    uint low = (id & ~(step - 1)) * 2 + (id & (step - 1));
    sum += words[low] + wide[low + step] + in[(id ^ step) + u0];
    words[low + step] = sum;
    wide[low] = sum * 77777777777;
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
}

// launch extremes global=100 local=100 values=5
kernel void extremes(PARAMETERS) {
  for (uint k = get_global_id(0); k < 100 * u0; k += get_global_size(0)) {
    atomic_max(counters, in[k]);
    atomic_or(counters + 1 + k % 3, in[k] & 1 << k % 32);
    atomic_min((global int *)counters + 4, in[k]);
  }
}
