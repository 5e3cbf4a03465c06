// A pointer becomes generic only where its address space is not known.
// RUN: %{spirv} -cl-std=CL2.0 %s | FileCheck %s --implicit-check-not=Generic
// RUN: %{spirv} -cl-std=CL2.0 -DMIXED %s | FileCheck %s --check-prefix=MIXED

// CHECK: OpInBoundsPtrAccessChain %_ptr_CrossWorkgroup_uint
// CHECK: OpAtomicIAdd
// CHECK: OpExtInst %float %{{[0-9]+}} fract
kernel void known(global atomic_int *counters, local float *tile) {
  atomic_int *counter = counters;
  atomic_fetch_add(counter + 1, 1);
  float whole, *cell = tile;
  cell[1] = fract(*cell, &whole);
}

#ifdef MIXED
// MIXED-LABEL: %mixed = OpFunction
// MIXED: OpPtrCastToGeneric %_ptr_Generic_uint %g
// MIXED: OpPtrCastToGeneric %_ptr_Generic_uint %l
// MIXED: OpIEqual
kernel void mixed(global int *g, local int *l) { *g = (int *)g == (int *)l; }
#endif
