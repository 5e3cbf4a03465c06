; RUN: oclc-opt cpu-opaque-types %s | FileCheck %s

; Loads from the descriptor may move, and those from the pixels may not.
; CHECK-LABEL: define spir_kernel void @plain(ptr addrspace(1) %p)
; CHECK-NEXT:  load i32, ptr addrspace(1) %p, align 4{{$}}
; CHECK-LABEL: define spir_kernel void @image(i64 %{{.*}}, ptr addrspace(1)
; CHECK-NOT:   call
; CHECK:       %pixels = load ptr, {{.*}}!invariant.load
; CHECK-NEXT:  %pixel = load i32, ptr %pixels, align 4{{$}}
define spir_kernel void @plain(ptr addrspace(1) %p) {
  %v = load i32, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @image(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in,
                               ptr addrspace(1) %out) {
  %bits = call i64 @__oclc_opaque_bits(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in)
  %descriptor = inttoptr i64 %bits to ptr
  %pixels = load ptr, ptr %descriptor
  %pixel = load i32, ptr %pixels
  store i32 %pixel, ptr addrspace(1) %out
  ret void
}

declare i64 @__oclc_opaque_bits(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0))
