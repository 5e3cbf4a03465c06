// A large launch runs in lanes, which make an access at the same time.
// RUN: not oclc-check %faulty | %reports
// RUN: oclc-check %clean

#define ID get_global_id(0)

// launch: neighbours 4096 64 zeros:4096
kernel void neighbours(global int *out) {
  out[FAULT && ID == 1001 ? 1000 : ID] = ID;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes races with a write in the same work-group
}

// launch: sameValue 4096 64 zeros:2048
kernel void sameValue(global int *out) { out[ID / 2] = ID / 2 + 1; }

// launch: shift 4096 64 iota:4096
kernel void shift(global int *data) {
  local int tile[65];
  int lid = get_local_id(0);
  tile[lid] = tile[64] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  int next = tile[lid + 1];
  if (!FAULT)
    barrier(CLK_LOCAL_MEM_FENCE);
  tile[lid] = next + data[ID];
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes races with a read in the same work-group
}

// launch: bytesInPlace 4096 64 zeros:1025
kernel void bytesInPlace(global uchar *data) {
  uchar sum = data[ID] + data[4096] + data[ID ^ FAULT];
  data[ID] = sum;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 1 byte races with a read in the same work-group
}

// Only the first lane wraps around.
// launch: wraps 4096 64 iota:4096 zeros:4096
kernel void wraps(global const int *in, global int *out) {
  uint before = (uint)ID - FAULT;
  out[ID] = in[before];
  // CHECK: :[[@LINE-1]]:13: error: read of 4 bytes past the end of buffer 'in'
}

// launch: elements 4096 64 zeros:8192
kernel void elements(global float4 *out) {
  if (ID % 2)
    out[ID / 2].xz = out[ID / 2].zx + out[ID / 2].z;
  else
    out[ID / 2].yw = 2;
}

// CHECK: oclc-check:
// CHECK: :13: out-of-bounds, 1 time
