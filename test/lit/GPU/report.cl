// RUN: oclc -cl-std=CL3.0 --target=nvptx64 --report %s -o %t 2>&1 | FileCheck %s --check-prefixes=CHECK,PTX
// RUN: oclc -cl-std=CL3.0 --target=amdgcn -mcpu=gfx90a --report %s -o %t 2>&1 | FileCheck %s --check-prefixes=CHECK,AMD

// The report does not change the code.
// RUN: oclc -cl-std=CL3.0 --target=amdgcn -mcpu=gfx90a %s -o - | cmp - %t

// CHECK-LABEL: kernel arrays
// PTX-NEXT: registers and spills: decided by the driver
// AMD-NEXT: registers: {{[1-9][0-9]*}} vector, {{[1-9][0-9]*}} scalar
// AMD-NEXT: spills: 0 vector, 0 scalar
// CHECK-NEXT: local memory: 656 bytes
// CHECK-NEXT: private memory: {{40[0-9][0-9]}} bytes for each work-item
kernel void arrays(global int *p) {
  local int tile[100];
  int own[1000];
  own[p[0]] = tile[p[1]] = p[2];
  p[0] = work_group_reduce_add(own[p[3]]) + tile[p[4]];
}

// CHECK-LABEL: kernel spilling
// AMD: spills: {{[1-9][0-9]*}} vector
kernel __attribute__((reqd_work_group_size(1024, 1, 1))) void
spilling(global volatile long16 *p) {
  long16 v[6];
  for (int i = 0; i < 6; i++)
    v[i] = p[get_local_id(0)];
  for (int i = 0; i < 6; i++)
    p[get_local_id(0)] = v[i];
}
