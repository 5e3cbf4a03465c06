// RUN: for target in spirv32 spirv64 native; do \
// RUN:   for language in CL1.0 CL1.1 CL1.2 CL2.0 CL3.0 CLC++ CLC++1.0 CLC++2021; do \
// RUN:     oclc --target=$target -cl-std=$language -Wall -Werror -c %s -o %t.o || exit 1; \
// RUN:   done; done

kernel void k(global uint *p) {
  p[0] = bit_reverse(get_global_id(0));
#if __OPENCL_C_VERSION__ >= 200 || defined __OPENCL_CPP_VERSION__
  uint *anywhere = p;
  sub_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_sub_group);
  p[1] = work_group_reduce_add(sub_group_reduce_add(*anywhere));
  atomic_fetch_add((global atomic_uint *)p, 1);
#endif
}
