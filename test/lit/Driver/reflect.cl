// RUN: oclc -cl-std=CL2.0 %s -o %t.spv --reflect=%t.json
// RUN: python3 -c 'import json, sys; program = json.load(sys.stdin); \
// RUN:   kernels = program.pop("kernels"); print(program); \
// RUN:   [print(*row.values()) for k in kernels for row in k.pop("arguments") + [k]]' \
// RUN:   < %t.json | FileCheck %s --match-full-lines

// CHECK: {'schema': 1, 'target': 'spirv64', 'address_bits': 64}

typedef struct {
  char tag;
  long value;
} Pair;

// CHECK-NEXT: in float* buffer global none True True False 8 8 None
// CHECK-NEXT: table uint* buffer constant none True False False 8 8 None
// CHECK-NEXT: tile int* local local none False False True 8 8 None
// CHECK-NEXT: pair Pair value private none False False False 16 8 {'name': 'Pair', 'union': False, 'size': 16, 'alignment': 8, 'members': [{'name': 'tag', 'type': 'char', 'offset': 0, 'size': 1, 'struct': None}, {'name': 'value', 'type': 'long', 'offset': 8, 'size': 8, 'struct': None}]}
// CHECK-NEXT: größe float3 value private none False False False 16 16 None
// CHECK-NEXT: image image2d_t image global write_only False False False 8 8 None
// CHECK-NEXT: sampler sampler_t sampler private none False False False 8 8 None
// CHECK-NEXT: arguments [8, 4, 1] False 48 []
kernel __attribute__((reqd_work_group_size(8, 4, 1))) void
arguments(global const float *restrict in, constant uint *table,
          local volatile int *tile, Pair pair, float3 größe,
          write_only image2d_t image, sampler_t sampler) {
  local char flag;
  local int4 sums[2];
  sums[flag] = *tile;
}

double third(double x) { return x / 3; }

// CHECK-NEXT: p long* buffer global none False False False 8 8 None
// CHECK-NEXT: extensions None False 0 ['cl_khr_fp64', 'cl_khr_int64_extended_atomics', 'cl_khr_subgroup_shuffle']
kernel void extensions(global long *p) {
  atom_max(p, sub_group_shuffle((long)third(p[1]), 0));
}

// Storing halves needs no extension.
// CHECK-NEXT: p half* buffer global none False False False 8 8 None
// CHECK-NEXT: halves None False 0 []
kernel void halves(global half *p) { vstore_half(1.0f, 0, p); }

// A name from another tool may hold anything.
// RUN: oclc -cl-std=CL2.0 -c -S -emit-llvm %s -o - | sed 's/@halves/@"a\\22b\\5Cc\\0A\\E9"/' \
// RUN:   | llvm-as | oclc - -o %t.bin --target=native --reflect=- \
// RUN:   | python3 -c 'import json, sys; print(ascii(json.load(sys.stdin)["kernels"][2]["name"]))' \
// RUN:   | FileCheck %s --check-prefix=ODD
// ODD: 'a"b\\c\n\ufffd'
