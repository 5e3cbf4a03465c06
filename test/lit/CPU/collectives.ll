; RUN: oclc-opt cpu-collectives %s | FileCheck %s

; The first chunk starts the total, and the result is read after the update.
; CHECK-LABEL: define spir_kernel void @reduce(
; CHECK:       [[FIRST:%.*]] = call i1 @__oclc_is_first_chunk()
; CHECK:       select i1 [[FIRST]], i32 -1,
; CHECK:       atomicrmw umin ptr addrspace(5) [[TOTAL:@[a-z.0-9]+]], i32 %x
; CHECK-NEXT:  [[RESULT:%.*]] = load i32, ptr addrspace(5) [[TOTAL]]
; CHECK-NEXT:  call void @__oclc_barrier()
; CHECK-NEXT:  store i32 [[RESULT]], ptr %out
define spir_kernel void @reduce(ptr %out, i32 %x) {
  %r = call i32 @__oclc_group_reduce(i32 %x, i32 -1, i32 3)
  store i32 %r, ptr %out
  ret void
}

; CHECK-LABEL: define spir_kernel void @scan(
; CHECK:       [[BEFORE:%.*]] = atomicrmw fadd {{.*}}, float %x
; CHECK:       store float [[BEFORE]], ptr %out
define spir_kernel void @scan(ptr %out, float %x) {
  %r = call float @__oclc_group_scan(float %x, float 0.0, i32 0)
  store float %r, ptr %out
  ret void
}

; A sub-group is one chunk, so it needs no barrier.
; CHECK-LABEL: define spir_kernel void @unchanged(
; CHECK-NEXT:  call i64 @__oclc_ballot(i1 %vote)
; CHECK-NEXT:  ret void
define spir_kernel void @unchanged(i1 %vote) {
  call i64 @__oclc_ballot(i1 %vote)
  ret void
}

declare i32 @__oclc_group_reduce(i32, i32, i32)
declare float @__oclc_group_scan(float, float, i32)
declare i64 @__oclc_ballot(i1)
