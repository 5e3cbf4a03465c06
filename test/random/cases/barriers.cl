// Values that cross barriers. TestCase.h describes the launch lines.

// launch load_by_its_owner global=96 local=96 values=0,7
// The optimiser lets all work-items load `cell`, and the later ones see the
// store.
kernel void load_by_its_owner(PARAMETERS) {
  local uint cell;
  uint lid = get_local_id(0);
  if (lid == u0)
    cell = u1;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint old = lid == u0 ? cell : 0;
  if (lid == u1 - 7)
    cell = 5;
  narrow[lid] = old;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[lid] = old + cell;
}

// launch loops_that_share_a_header global=70 local=70 values=3
// Each work-item counts to another value before it gets to the barrier.
kernel void loops_that_share_a_header(PARAMETERS) {
  uint lid = get_local_id(0), steps = 0;
again:
  ++steps;
  if ((steps + lid / 8) % 7)
    goto again;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[lid] = out[lid] * 31 + steps;
  if (--u0)
    goto again;
}

// launch inner_loop_first global=70 local=70 values=3
kernel void inner_loop_first(PARAMETERS) {
  uint lid = get_local_id(0), steps = 0;
  do {
    do
      ++steps;
    while ((steps + lid / 8) % 7);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[lid] = out[lid] * 31 + steps;
  } while (--u0);
}

// launch counter_read_once global=64 local=64 values=7
// What a work-item has read from a changing counter stays what it was.
kernel void counter_read_once(PARAMETERS) {
  uint lid = get_local_id(0);
#ifdef REFERENCE
  out[lid] = 0;
  atomic_add(counters, 1);
#else
  if (lid != u0)
    narrow[lid] = 0x02020202;
  uint seen = *(volatile global uint *)counters;
  atomic_add(counters, 1);
  out[lid] = seen;
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[lid] -= seen;
#endif
}

// launch restrict_across_barrier global=40 local=40
static uint swapEnds(local uint *restrict tile, uint at, uint last) {
  tile[at] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  tile[last - at] = at;
  barrier(CLK_LOCAL_MEM_FENCE);
  return tile[at];
}

kernel void restrict_across_barrier(PARAMETERS) {
  out[get_local_id(0)] = swapEnds(lent, get_local_id(0), get_local_size(0) - 1);
}

// launch return_before_barrier global=128 local=64 values=70
// Not valid OpenCL, but common, and it works on GPUs.
kernel void return_before_barrier(PARAMETERS) {
  uint id = get_global_id(0), lid = get_local_id(0);
#ifndef REFERENCE
  if (id >= u0 || id < 20)
    return;
#endif
  uint sum = in[id];
  for (uint round = 1; round < u0 / 20; ++round) {
    lent[lid] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    sum += lent[lid ^ 1] * round;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (id < u0 && id >= 20)
    out[id] = sum;
}

// launch barrier_that_some_skip global=64 local=64 values=40
// Not valid OpenCL either. Those that skip the barrier go on to the end.
kernel void barrier_that_some_skip(PARAMETERS) {
  uint lid = get_local_id(0), x = in[lid];
#ifdef REFERENCE
  if (lid < u0)
    x += in[lid ^ 1];
#else
  if (lid < u0) {
    lent[lid] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    x += lent[lid ^ 1];
  }
#endif
#define MIX x = (x ^ x >> 7) * 31 + lid;
  MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX
  out[lid] = x;
}

// launch columns global=3,50,2 local=2,20,1 offset=5,7,9
// Only dimension 1 has a local id, so the back end makes it the row.
kernel void columns(PARAMETERS) {
  uint x = get_global_id(0) - get_global_offset(0), y = get_local_id(1);
  uint column = x - get_group_id(0) * 2, height = get_local_size(1);
  lent[column * 20 + y] = get_global_id(1) * get_num_groups(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  uint row = get_group_id(2) * get_global_size(1) + get_group_id(1) * 20 + y;
  out[row * 3 + x] = lent[column * 20 + height - 1 - y] + get_local_size(0);
}

// launch reduction_in_a_loaded_loop global=70 local=70 values=3
// No compiler can know that all work-items leave the loop together.
kernel void reduction_in_a_loaded_loop(PARAMETERS) {
  uint lin = get_local_id(0), count = get_local_size(0), hash = 0, round = 0;
  COLLECTIVE_MEMORY(70)
  do
    hash = hash * 31 + REDUCE(add, lin + round);
  while (++round < u0 + in[512 + lin % 64]);
  out[lin] = hash;
}
