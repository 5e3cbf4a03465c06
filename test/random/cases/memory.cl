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

// launch sort_in_registers global=50 local=50
// The inner loop's count is constant once the outer one is unrolled.
kernel void sort_in_registers(PARAMETERS) {
  uint id = get_global_id(0), keys[7], hash = 0;
  for (int k = 0; k < 7; ++k)
    keys[k] = in[id + k];
  for (int end = 6; end > 0; --end)
    for (int k = 0; k < end; ++k)
      if (keys[k] > keys[k + 1]) {
        uint larger = keys[k];
        keys[k] = keys[k + 1];
        keys[k + 1] = larger;
      }
  for (int k = 0; k < 7; ++k)
    hash = hash * 31 + keys[k];
  out[id] = hash;
}

// launch rows_along_dimension_1 global=5,70 local=3,40 offset=2,11
// Memory follows dimension 1, in a kernel that sees its ragged groups.
kernel void rows_along_dimension_1(PARAMETERS) {
  int x = get_local_id(0), y = get_local_id(1), height = get_local_size(1);
  int at = (get_group_id(0) * 3 + x) * 70 + get_group_id(1) * 40 + y;
  lent[x * 40 + y] = in[at] + in[at + 70] + get_global_id(0);
  narrow[at] = get_global_id(1) * get_num_groups(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[at] = lent[(get_local_size(0) - 1 - x) * 40 + height - 1 - y];
}
