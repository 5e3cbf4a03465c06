// RUN: oclc --target=nvptx64 %s -o - | FileCheck %s --check-prefix=PTX
// RUN: oclc --target=amdgcn -mcpu=gfx1100 -S %s -o - | FileCheck %s --check-prefix=AMD
// RUN: not oclc --target=amdgcn -mcpu=gfx942 %s -o %t 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: oclc %s -o %t.spv && oclc --target=amdgcn -mcpu=gfx1100 -S %t.spv -o - | FileCheck %s --check-prefix=KINDS

// PTX: .samplerref [[SAMPLER:[^ ]+]] = { addr_mode_0 = clamp_to_border,
// PTX-SAME: filter_mode = linear, force_unnormalized_coords = 1 };
constant sampler_t smooth = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;

// PTX: mov.u64 {{.*}}, [[SAMPLER]];
// PTX: tex.a2d.v4.f32.f32
// PTX: sust.p.2d.v4.b32
// AMD: image_load {{.*}} dim:SQ_RSRC_IMG_2D_ARRAY
// AMD: image_store {{.*}} dim:SQ_RSRC_IMG_2D
// NONE: images.cl:[[@LINE+1]]: error: kernel 'copy' takes an image, and gfx942 has no images
kernel void copy(read_only image2d_array_t in, write_only image2d_t out,
                 float4 from, int2 to) {
  write_imagef(out, to, read_imagef(in, smooth, from));
}

// KINDS:      .access: read_only
// KINDS:      .value_kind: image
// KINDS-NEXT: .access: write_only
// KINDS:      .value_kind: image
// KINDS:      .value_kind: sampler
kernel void sample(read_only image2d_t in, sampler_t how, global float4 *out) {
  *out = read_imagef(in, how, (float2)(5, 7));
}
