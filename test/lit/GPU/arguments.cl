// Each kind of kernel argument, as each vendor's driver passes it.

// RUN: oclc --target=nvptx64 -mcpu=sm_90 %s -o - | FileCheck %s --check-prefix=PTX
// RUN: oclc --target=amdgcn -mcpu=gfx1100 %s -o %t
// RUN: llvm-readelf --notes %t | FileCheck %s --check-prefix=AMD

// PTX:      .target sm_90, texmode_independent
// PTX:      .entry all_kinds(
// PTX-NEXT:   .param .u8
// PTX-NEXT:   .param .align 8 .b8 {{.*}}[24]
// PTX-NEXT:   .param .align 16 .b8 {{.*}}[16]
// PTX-NEXT:   .param .u64 .ptr .global .align 4
// PTX-NEXT:   .param .u64 .ptr .shared .align 128
// PTX-NEXT:   .param .u64 .ptr .shared .align 16
// PTX-NEXT:   .param {{.*}}.texref
// PTX-NEXT:   .param {{.*}}.surfref
// PTX-NEXT:   .param {{.*}}.samplerref
// PTX:      .reqntid 8, 2, 1

// AMD:      .name: flag
// AMD-NEXT: .offset: 0
// AMD-NEXT: .size: 1
// AMD:      .name: record
// AMD-NEXT: .offset: 8
// AMD-NEXT: .size: 24
// AMD:      .value_kind: by_value
// AMD:      .name: triple
// AMD-NEXT: .offset: 32
// AMD-NEXT: .size: 16
// AMD:      .address_space: constant
// AMD:      .value_kind: global_buffer
// AMD:      .pointee_align: 128
// AMD:      .value_kind: dynamic_shared_pointer
// AMD:      .access: read_only
// AMD:      .value_kind: image
// AMD:      .access: write_only
// AMD:      .value_kind: image
// AMD:      .value_kind: sampler
// AMD:      .max_flat_workgroup_size: 16
// AMD:      amdhsa.target: amdgcn-amd-amdhsa--gfx1100

typedef struct {
  char tag;
  short3 sizes;
  long total;
} Record;

kernel __attribute__((reqd_work_group_size(8, 2, 1))) void
all_kinds(char flag, Record record, float3 triple, constant int *table,
          local long16 *tile, local char *bytes, read_only image2d_t in,
          write_only image2d_t out, sampler_t sampler) {
  int2 at = (int2)(table[flag] + record.total, tile[1].s3);
  write_imagef(out, at, read_imagef(in, sampler, triple.xy));
}
