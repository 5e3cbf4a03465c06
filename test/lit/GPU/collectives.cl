// RUN: oclc -cl-std=CL3.0 --target=nvptx64 -mcpu=sm_70 %s -o - | FileCheck %s --check-prefixes=PTX,SM70 --implicit-check-not=bar.sync --implicit-check-not=activemask
// RUN: oclc -cl-std=CL3.0 --target=nvptx64 -mcpu=sm_80 %s -o - | FileCheck %s --check-prefixes=PTX,SM80
// RUN: oclc -cl-std=CL3.0 --target=nvptx64 -mcpu=sm_70 -O0 %s -o - | not grep redux
// RUN: oclc -cl-std=CL3.0 --target=amdgcn -mcpu=gfx90a -S %s -o - | FileCheck %s --check-prefix=AMD

// A first collective needs one barrier.
// PTX-LABEL: .entry once(
// SM70-COUNT-5: shfl.sync
// SM80: redux.sync.add.s32
// PTX: bar.sync
// AMD-LABEL: once:
// AMD: ds_bpermute_b32
// AMD: s_barrier
kernel void once(global int *p) { *p = work_group_reduce_add(*p); }

// A later one waits for the readers of the one before.
// PTX-LABEL: .entry twice(
// PTX: st.shared
// PTX-COUNT-2: bar.sync
// PTX: st.shared
// PTX: bar.sync
kernel void twice(global float *p) {
  *p = work_group_broadcast(work_group_scan_inclusive_add(*p), 3);
}

// PTX-LABEL: .entry repeated(
// PTX: bar.sync
// PTX: st.shared
// PTX: bar.sync
kernel void repeated(global int *p, int count) {
#pragma nounroll
  for (int i = 0; i < count; i++)
    p[i] = work_group_broadcast(p[i], 0);
}

// PTX-LABEL: .entry lanes(
// PTX-COUNT-5: shfl.sync
kernel void lanes(global int *p) { *p = sub_group_scan_inclusive_max(*p); }
