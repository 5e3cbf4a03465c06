// RUN: not oclc-check %faulty | %reports
// RUN: not oclc-check --lanes-from=0 %faulty | %reports
// RUN: oclc-check %clean
// RUN: oclc-check --lanes-from=0 %clean

#define ID get_global_id(0)
#define LANE get_sub_group_local_id()
#define EIGHT __attribute__((intel_reqd_sub_group_size(8)))

// A sub-group's barrier orders only its own work-items.
// launch: barriers 16 16 zeros:16
kernel EIGHT void barriers(global int *out) {
  local int tile[16];
  out[ID] = 0;
  tile[ID] = ID;
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  if (ID >= 8)
    out[ID] = tile[ID ^ (FAULT ? 8 : 4)];
  // CHECK: :[[@LINE-1]]:{{.*}} error: read of 4 bytes races with a write in the same work-group
}

// A shuffle orders nothing.
// launch: shuffles 8 8 zeros:8
kernel EIGHT void shuffles(global int *out) {
  local int tile[8];
  tile[ID] = ID;
  int other = intel_sub_group_shuffle_xor((int)ID, 1);
  out[ID] = FAULT ? tile[other] : other;
  // CHECK: :[[@LINE-1]]:{{.*}} error: read of 4 bytes races with a write
}

// launch: blocks 16 16 iota:32 zeros:16
kernel EIGHT void blocks(global uint *in, global uint *out) {
  uint2 x = intel_sub_group_block_read2(in + 16 * get_sub_group_id() + 4 * FAULT);
  // CHECK: :[[@LINE-1]]:{{.*}} error: read of 4 bytes past the end of buffer 'in'
  barrier(0);
  x.x += intel_sub_group_block_read(in + FAULT * LANE);
  // CHECK: :[[@LINE-1]]:{{.*}} error: 'intel_sub_group_block_read' is reached with different arguments
  if (LANE < 8 - FAULT)
    intel_sub_group_block_write(out + 8 * get_sub_group_id(), x.x + x.y);
  // CHECK: :[[@LINE-1]]:5: error: 'intel_sub_group_block_write' is reached by only 7 of the 8 work-items of a sub-group
}

// launch: collectives 8 8 zeros:8
kernel EIGHT void collectives(global int *out) {
  short x = intel_sub_group_broadcast((short)ID, FAULT ? LANE : 1);
  // CHECK: :[[@LINE-1]]:{{.*}} error: 'intel_sub_group_broadcast' is reached with different arguments
  int unset;
  if (LANE % 2)
    x += sub_group_ballot(x).x + sub_group_clustered_reduce_add(1, 2) + sub_group_elect();
  if (!FAULT)
    unset = 1;
  out[ID] = x + sub_group_scan_inclusive_add(unset);
  // CHECK: :[[@LINE-1]]:{{.*}} error: an uninitialized value is stored
}
