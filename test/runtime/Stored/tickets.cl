// The native code of version 1 gives a whole work-group one ticket.
kernel void k(global atomic_int *lock, global int *tickets) {
  while (atomic_exchange(lock, 1)) {}
  int mine = tickets[0]++;
  atomic_store(lock, 0);
  barrier(CLK_GLOBAL_MEM_FENCE);
  tickets[1 + get_global_id(0)] = mine;
}
