// Lanes that take the same path are found by voting, never by `activemask`.

// RUN: oclc -cl-std=CL3.0 --target=nvptx64 %s -o - | FileCheck %s --implicit-check-not=activemask --implicit-check-not=vote

// CHECK-LABEL: .entry after_loop(
// CHECK: shfl.sync.idx.b32 {{.*}}, -1;
kernel void after_loop(global int *p) {
  int x = 0;
  while (atomic_inc(p) < get_local_id(0))
    x++;
  p[1] = sub_group_shuffle(x, 3);
}

// CHECK-LABEL: .entry in_branch(
// CHECK: vote.sync.ballot.b32 [[TAKEN:%r[0-9]+]], {{.*}}, -1;
// CHECK: shfl.sync.idx.b32 {{.*}}, [[TAKEN]];
kernel void in_branch(global int *p) {
  if (get_local_id(0) % 3)
    p[1] = sub_group_shuffle(p[0], 2);
}

// CHECK-LABEL: .entry in_loop(
// CHECK: shfl.sync.idx.b32 {{.*}}, [[STAYING:%r[0-9]+]];
// CHECK: vote.sync.ballot.b32 [[STAYING]], {{.*}}, [[STAYING]];
kernel void in_loop(global int *p) {
  int x = p[0];
  do
    x = sub_group_shuffle(x, 0) + 1;
  while (x < get_local_id(0));
  p[1] = x;
}
