// RUN: not oclc-check %faulty | %reports
// RUN: not oclc-check --lanes-from=0 %faulty | %reports
// RUN: oclc-check %clean
// RUN: oclc-check --lanes-from=0 %clean
// Alone, this check runs in SIMD lanes.
// RUN: not oclc-check --checks=out-of-bounds %faulty | %reports
// RUN: oclc-check --checks=out-of-bounds %clean

#define ID get_global_id(0)

// launch: past 64 16 zeros:63 63
kernel void past(global int *out, int n) {
  if (ID < n + FAULT)
    out[ID] = 1;
  // CHECK: <source>:[[@LINE-1]]:13: error: write of 4 bytes past the end of buffer 'out' [out-of-bounds]
  // CHECK-NEXT: | out[ID] = 1;
  // CHECK-NEXT: | ^
  // CHECK-NEXT: note: in kernel 'past', work-item 63
  // CHECK-NEXT: note: at offset 252 of buffer 'out', which has 252 bytes
}

// launch: intoAnother 1 1 zeros:4 zeros:4
kernel void intoAnother(global int *a, global int *b) {
  a[FAULT ? b - a : 0] = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write {{.*}} buffer 'a'
  // The access is not made.
  if (b[0] != 0)
    b[-1] = 0;
}

// launch: before 4 4 sub:4
kernel void before(global int *part) {
  part[ID] = FAULT ? part[-1] : 0;
  // CHECK: :[[@LINE-1]]:{{.*}} error: read of 4 bytes before the start of sub-buffer 'part'
}

constant int table[3] = {1, 2, 3};
global int counts[2];
// launch: variables 4 4 zeros:4 local:4 3
kernel void variables(global int *out, local int *given, int last) {
  local int tile[4];
  int own[4] = {0};
  tile[ID + FAULT] = 1;
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} error: write {{.*}} local variable 'tile'
  given[ID + FAULT] = 1;
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} error: write {{.*}} local argument 'given'
  own[ID + FAULT] = 1;
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} error: write {{.*}} private variable 'own'
  out[ID] = own[last] + table[last - 1 + FAULT];
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} error: read {{.*}} constant 'table'
  out[ID] += counts[last - 2 + FAULT];
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} error: read {{.*}} global variable 'counts'
}

// launch: constantIndex 1 1 zeros:1
kernel void constantIndex(global int *out) {
  int pair[2] = {1, 2};
  int *p = pair;
  *out = p[1 + FAULT];
  // CHECK: :[[@LINE-1]]:{{.*}} error: read {{.*}} private variable 'pair'
  *out = *(private int *)((size_t)pair + 4 + 4 * FAULT);
  // CHECK: :[[@LINE-1]]:{{.*}} error: read {{.*}} private variable 'pair'
}

// launch: builtins 1 1 zeros:4 local:4
kernel void builtins(global int *data, local int *tile) {
  int4 v = vload4(0, data + FAULT);
  // CHECK: :[[@LINE-1]]:{{.*}} error: read of 16 bytes
  vstore_half(1.0f, 7 + FAULT, (global half *)data);
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 2 bytes
  atomic_add(data + 3 + FAULT, v.x);
  // CHECK: :[[@LINE-1]]:{{.*}} error: atomic write of 4 bytes
  frexp(1.0f, data + 3 + FAULT);
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes
  event_t done = async_work_group_copy(tile + FAULT, data, 4, 0);
  // CHECK: :[[@LINE-1]]:{{.*}} error: async write of 4 bytes
  wait_group_events(1, &done);
}

typedef struct { int *start; int padding[2]; } View;
void put(View *view, int index) { view->start[index] = 1; }
// CHECK: :[[@LINE-1]]:{{.*}} error: write {{.*}} local variable 'tile'
// launch: throughMemory 1 1 zeros:8 1
kernel void throughMemory(global int *out, int which) {
  local int tile[2];
  // A pointer may leave its object, if it comes back.
  View views[2] = {{out}, {tile - 8}};
  put(&views[which], 9 + FAULT);
  // CHECK: :[[@LINE-1]]:3: note: in 'put', called from here
}

typedef struct { int first[2]; int second; } Record;
// launch: member 1 1 zeros:3 1
kernel void member(global Record *record, int index) {
  record->first[index + FAULT] = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: index 2 is outside a member that is an array of 2 elements
  record[FAULT] = (Record){{1, 2}, index};
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 12 bytes
}

// launch: shared 1 1 svm-middle:8 holder:2 svm-freed:2 null host:2
kernel void shared(global int *middle, global ulong *holder, global int *freed,
                   global int *none, global int *host) {
  middle[-4 - FAULT] = host[1];
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes before the start of argument 'middle'
  ((global int *)*holder)[1 + FAULT] = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes past the end of the allocation at 0x
  if (!FAULT)
    return;
  *freed = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes in the released memory of argument 'freed'
  none[1] = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes through a null pointer
  *(global int *)(*holder | 1UL << 60) = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes at 0x1{{.*}}, where there is no memory
}

// launch: images 4x4 2x2 image:4 image:4
kernel void images(read_only image2d_t in, write_only image2d_t out) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  const sampler_t none = CLK_ADDRESS_NONE, edge = CLK_ADDRESS_CLAMP_TO_EDGE;
  float4 sum = read_imagef(in, edge, at + 9);
  sum += read_imagef(in, none, convert_float2(at) + (FAULT ? -0.5f : 0.5f));
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} error: 'read_imagef' at {{.*}}-1, {{.*}} is outside the image
  write_imagef(out, at + FAULT, sum);
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} error: 'write_imagef' at {{.*}} is outside the image
  // CHECK-DAG: note: image 'out' has 4 x 4 x 1 texels
}
