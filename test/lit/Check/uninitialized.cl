// RUN: not oclc-check %faulty | %reports
// RUN: not oclc-check --lanes-from=0 %faulty | %reports
// RUN: oclc-check %clean
// RUN: oclc-check --lanes-from=0 %clean

#define ID get_global_id(0)

// launch: sum 1 1 iota:4 4
kernel void sum(global int *data, int n) {
  int total;
  if (!FAULT)
    total = 0;
  for (int i = 0; i < n; ++i)
    total += data[i];
  *data = total;
  // CHECK: <source>:[[@LINE-1]]:9: error: an uninitialized value is stored to global memory [uninitialized]
  // CHECK: note: the value is computed from private variable 'total'
}

// launch: eachIteration 1 1 zeros:2 2
kernel void eachIteration(global int *out, int n) {
  for (int i = 0; i < n; ++i) {
    int own[2];
    if (!FAULT || i == 0)
      own[n - 1] = 1;
    if (own[1] > 0)
      // CHECK: :[[@LINE-1]]:{{.*}} error: an uninitialized value decides a branch
      out[i] = 1;
  }
}

// launch: eachGroup 4 2 zeros:1024
kernel void eachGroup(global int *out) {
  local uchar index;
  if (FAULT ? ID == 0 : get_local_id(0) == 0)
    index = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID * 256 + index] = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: an uninitialized value decides an address
  // CHECK: note: the value is computed from local variable 'index'
}

// launch: buffers 2 2 zeros:2 half:4 copy-of-half:4 fresh:1
kernel void buffers(global float *out, global float *half_, global float *copy,
                    global int *count) {
  out[ID] = sqrt(half_[ID + FAULT]);
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} error: an uninitialized value is stored
  // CHECK-DAG: note: the value is computed from buffer 'half_'
  out[ID] = copy[ID + FAULT];
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} error: an uninitialized value is stored
  if (!FAULT && ID == 0)
    *count = 0;
  barrier(CLK_GLOBAL_MEM_FENCE);
  atomic_inc(count);
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} error: an uninitialized value is stored
}

// launch: produce 4 4 fresh:4
kernel void produce(global int *out) {
  if (ID < 4 - FAULT)
    out[ID] = 1;
}
// launch: consume 4 4 again:1
kernel void consume(global int *data) {
  data[ID] *= 2;
  // CHECK: :[[@LINE-1]]:{{.*}} error: an uninitialized value is stored
}

// launch: staged 1 1 staged:1
kernel void staged(global int *data) { *data *= 2; }

typedef struct { char tag; int value; } Padded;
Padded same(Padded x) { return x; }
// launch: parts 1 1 fresh:4 zeros:8 1
kernel void parts(global Padded *out, global float4 *vectors, int one) {
  Padded p;
  p.tag = 1;
  if (!FAULT)
    p.value = 2;
  *out = same(p);
  // CHECK: :[[@LINE-1]]:{{.*}} error: an uninitialized value is stored
  float4 v;
  v.xyz = 1;
  v = fabs(v) * 2;
  vectors[0] = FAULT ? v : v.xyzx;
  // CHECK: :[[@LINE-1]]:{{.*}} error: an uninitialized value is stored
  uint bits;
  bits = bits << 8 | one;
  if (bits & (FAULT ? 0x1ff : 0xff))
    // CHECK: :[[@LINE-1]]:{{.*}} error: an uninitialized value decides a branch
    *(global float3 *)(vectors + 1) = v.xyz;
}

// launch: neverUsed 4 4 zeros:4
kernel void neverUsed(global int *out) {
  local int tile[4];
  int x, y;
  tile[ID] = y;
  if (ID == 0)
    x = 1;
  out[ID] = select(work_group_broadcast(x, 0), y, 0);
}
