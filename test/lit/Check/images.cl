// RUN: not oclc-check %faulty | %reports
// RUN: not oclc-check --lanes-from=0 %faulty | %reports
// RUN: oclc-check %clean
// RUN: oclc-check --lanes-from=0 %clean

#define AT (int2)(get_global_id(0), get_global_id(1))

// launch: twoWrites 4x4 2x2 image:4
kernel void twoWrites(write_only image2d_t out) {
  write_imagef(out, FAULT && AT.x == 3 && AT.y == 1 ? AT - (int2)(1, 0) : AT, AT.x);
  // CHECK: :[[@LINE-1]]:3: error: write of a texel races with a write in the same work-group [data-race]
  // CHECK: note: at (2, 1, 0) in image 'out'
}

// launch: sameColor 4x4 2x2 image:4
kernel void sameColor(write_only image2d_t out) { write_imagef(out, AT / 2, AT.x / 2); }
// RUN: not oclc-check --enable=uniform-write %clean 2>&1 | grep 'texel races with a write of the same value'

// launch: inPlace 4x4 4x4 image:4 again:1
kernel void inPlace(read_only image2d_t in, write_only image2d_t out) {
  const sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE;
  float4 color = read_imagef(in, edge, convert_float2(AT) + 0.5f + FAULT);
  write_imagef(out, AT, color);
  // CHECK: :[[@LINE-1]]:3: error: write of a texel races with a read
}

// launch: neighbours 4x4 4x4 image:4 zeros:16
kernel void neighbours(read_write image2d_t both, global float *out) {
  write_imagef(both, AT, 1);
  barrier(FAULT ? CLK_GLOBAL_MEM_FENCE : CLK_IMAGE_MEM_FENCE);
  out[get_global_linear_id()] = read_imagef(both, 3 - AT).x;
  // CHECK: :[[@LINE-1]]:{{.*}} error: read of a texel races with a write in the same work-group
}

// launch: ownTexel 4x4 2x2 image:4
kernel void ownTexel(read_write image2d_t both) {
  write_imagef(both, AT, read_imagef(both, AT) + 1);
  if (!FAULT)
    atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
  write_imagef(both, AT, read_imagef(both, AT) + 1);
  // CHECK: :[[@LINE-1]]:{{.*}} error: read of a texel races with a write of the same work-item, with no image fence between
}

// The host reads the middle 2 x 2 texels.
// launch: mapped 4x4 4x4 image-mapped:4
kernel void mapped(write_only image2d_t out) {
  if (AT.x % 3 == 0 || AT.y % 3 == 0 || (FAULT && AT.x == 1 && AT.y == 2))
    write_imagef(out, AT, 1);
  // CHECK: :[[@LINE-1]]:5: error: write of a texel in a part of an image that the host has mapped [access-flags]
  // CHECK: note: at (1, 2, 0) in image 'out'
}
