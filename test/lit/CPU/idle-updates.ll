; RUN: oclc-opt cpu-idle-updates %s | FileCheck %s --implicit-check-not=load

; CHECK-LABEL: define spir_kernel void @maximum(
; CHECK:       [[OLD:%.*]] = load {{.*}}i32
; CHECK:       br i1
; CHECK:       %seen = atomicrmw max
; CHECK:       [[RESULT:%.*]] = phi i32 [ [[OLD]], {{.*}} ], [ %seen,
; CHECK-NEXT:  store i32 [[RESULT]]
define spir_kernel void @maximum(ptr addrspace(1) %p, ptr %out, i32 %x) {
  %seen = atomicrmw max ptr addrspace(1) %p, i32 %x monotonic
  store i32 %seen, ptr %out
  ret void
}

; An addition always changes its word, a release orders other accesses even if
; it does not, and no other core has local memory.
; CHECK-LABEL: define spir_kernel void @unchanged(
define spir_kernel void @unchanged(ptr addrspace(1) %p, ptr addrspace(3) %tile, i32 %x) {
  atomicrmw add ptr addrspace(1) %p, i32 %x monotonic
  atomicrmw max ptr addrspace(1) %p, i32 %x release
  atomicrmw max ptr addrspace(3) %tile, i32 %x monotonic
  ret void
}
