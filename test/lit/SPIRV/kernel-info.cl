// What a host can ask about a kernel survives, for the translator and for us.
// RUN: %{translated} %s | FileCheck %s --check-prefix=THEIRS
// RUN: oclc -cl-std=CL3.0 %s -o %t.spv --reflect=%t.source.json
// RUN: oclc %t.spv -o %t.again.spv --reflect=%t.module.json
// SPIR-V keeps no members of structs.
// RUN: sed '/"struct": {/,/^ \{10\}}/c\"struct": null' %t.source.json | diff -w - %t.module.json

// THEIRS: define spir_kernel void @k(ptr addrspace(1) noalias align 4 %in, ptr addrspace(3) align 16 %tile,
// THEIRS-SAME: !reqd_work_group_size [[SIZE:![0-9]+]]
// THEIRS-SAME: !vec_type_hint
// THEIRS: [[SIZE]] = !{i32 8, i32 4, i32 2}

typedef uint Index;
typedef struct {
  char tag;
  double weight;
} Item;

__attribute__((reqd_work_group_size(8, 4, 2), work_group_size_hint(1, 2, 3),
               vec_type_hint(float4))) kernel void
k(global const Index *restrict in, volatile local float4 *tile, Item item,
  uchar3 bytes, write_only image2d_array_t image, sampler_t sampler) {}
