// A program's function is never taken for the builtin of its name, nor hides it.
// RUN: oclc %s -S -o - | FileCheck %s --check-prefix=SPIRV
// RUN: oclc %s -S -o - --target=nvptx64 | FileCheck %s --check-prefix=PTX
// RUN: oclc %s -S -o - --target=amdgcn -mcpu=gfx90a | FileCheck %s --check-prefix=AMD

// SPIRV-NOT: GlobalInvocationId
// SPIRV:     OpExtInst %float %{{.*}} sqrt
// SPIRV-NOT: OpControlBarrier
// PTX-NOT:   bar.sync
// PTX:       sqrt.
// PTX-NOT:   bar.sync
// PTX:       +28]
// AMD-NOT:   s_barrier
// AMD:       v_sqrt_f32
// AMD:       offset:28

#define OWN __attribute__((overloadable))
OWN uint sqrt(uint n) { return n / 2; }
OWN size_t get_global_id(uint dimension) { return 7; }
OWN void barrier(cl_mem_fence_flags flags) {}

kernel void k(global float *p) {
  float root = sqrt(*p);
  barrier(CLK_GLOBAL_MEM_FENCE);
  p[get_global_id(0)] = root;
}
