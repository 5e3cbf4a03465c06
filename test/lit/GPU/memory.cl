// RUN: oclc -cl-std=CL3.0 --target=nvptx64 -mcpu=sm_90 %s -o - | FileCheck %s --check-prefix=PTX
// RUN: oclc -cl-std=CL3.0 --target=amdgcn -mcpu=gfx1100 -S %s -o - | FileCheck %s --check-prefix=AMD

// Only a table that all work-items read alike goes into constant memory.
// PTX-DAG: .const {{.*}}weights[
// PTX-DAG: .global {{.*}}boxes[
constant int weights[] = {1, 4, 6, 4, 1}, boxes[] = {7, 2, 9, 5, 3};

// PTX-LABEL: .entry tables(
// PTX-DAG: ld.const
// PTX-DAG: ld.global.nc
kernel void tables(global int *out, int i) {
  *out = weights[i] * boxes[get_local_id(0)];
}

void increment(int *p) { ++*p; }

// PTX-LABEL: .entry known_spaces(
// PTX: st.global
// PTX: st.shared
// AMD-LABEL: known_spaces:
// AMD-NOT: flat_
// AMD-DAG: global_store_b32
// AMD-DAG: ds_store_b32
kernel void known_spaces(global int *far, local int *near) {
  increment(far);
  increment(near);
}

// PTX-LABEL: .entry unknown_space(
// PTX: cvta.shared
// PTX: st.b32
// AMD-LABEL: unknown_space:
// AMD: flat_store_b32
kernel void unknown_space(global int *far, local int *near, int choice) {
  increment(choice ? (int *)far : (int *)near);
}

// Another work-item may write through a restrict pointer during a barrier.
// PTX-LABEL: .entry restricted(
// PTX: st.global
// PTX: bar.sync
// PTX: ld.global.b32
kernel void restricted(global int *restrict p, global int *restrict out) {
  *p = 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  *out = *p;
}

// PTX-LABEL: .entry ordered(
// PTX: fence.acq_rel.gpu
// PTX: atom.{{.*}}global.or
// PTX: fence.acq_rel.gpu
// PTX-NOT: fence
// PTX: atom.{{.*}}shared.add
// PTX-NOT: fence
// PTX: ld.acquire.gpu
// AMD-LABEL: ordered:
// AMD-NOT: cmpswap
// AMD: global_atomic_or_b32
// AMD: ds_add_u32
// AMD: buffer_gl1_inv
kernel void ordered(global atomic_int *far, local int *near, global int *out) {
  atomic_fetch_or_explicit(far, 1, memory_order_acq_rel);
  atomic_inc(near);
  *out = atomic_load_explicit(far, memory_order_acquire);
}
