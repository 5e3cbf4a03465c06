// Lanes that are off. TestCase.h describes the launch lines.

// launch alignment_of_active_lanes global=64 local=64 values=1
// Only the lanes that run the access have an aligned address.
typedef struct __attribute__((aligned(64))) {
  uint first;
} Line;

kernel void alignment_of_active_lanes(PARAMETERS) {
  local uint tile[80] __attribute__((aligned(64)));
  int lid = get_local_id(0);
  tile[lid] = in[lid];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (in[512 + lid] + lid % 16 == u0) {
    out[lid] = ((local Line *)(tile + (lid - u0)))->first +
               ((global const Line *)(in + (lid - u0)))->first;
    ((global Line *)(narrow + (lid - u0)))->first = lid;
  }
}

// launch lock_within_a_loop global=40 local=20
// The form of a lock that GPUs can run: the winner unlocks before it leaves.
kernel void lock_within_a_loop(PARAMETERS) {
#ifdef REFERENCE
  atomic_add(counters + 1, get_global_id(0));
#else
  for (bool done = false; !done;)
    if (atomic_cmpxchg(counters, 0, 1) == 0) {
      ((volatile global uint *)counters)[1] += get_global_id(0);
      atomic_xchg(counters, 0);
      done = true;
    }
#endif
}

// launch lock_before_its_section global=80 local=40
// In lanes, the winner would wait for the others for ever.
kernel void lock_before_its_section(PARAMETERS) {
#ifdef REFERENCE
  atomic_add(counters + 1, get_global_id(0));
#else
  while (atomic_cmpxchg(counters, 0, 1) != 0) {
  }
  ((volatile global uint *)counters)[1] += get_global_id(0);
  atomic_xchg(counters, 0);
#endif
}

// launch lock_with_tickets global=40 local=40
kernel void lock_with_tickets(PARAMETERS) {
  uint ticket = atomic_inc(counters);
#ifndef REFERENCE
  while (((volatile global uint *)counters)[1] != ticket) {
  }
#endif
  atomic_inc(counters + 1);
}

// launch lane_in_a_divergent_loop global=102 local=102
// The save across the barrier must not take its address from the loop, which
// has none for the lanes past the end of the group.
kernel void lane_in_a_divergent_loop(PARAMETERS) {
  uint lin = get_local_id(0), hash = 0, round = 0;
  if (lin > 200)
    goto middle;
start:
  lent[lin] = round;
middle:
  hash += LINEAR_ID;
  if (++round < 3)
    goto start;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[lin] = hash;
}
