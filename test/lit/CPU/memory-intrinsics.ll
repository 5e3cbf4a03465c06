; RUN: oclc-opt cpu-memory-intrinsics %s | FileCheck %s --implicit-check-not='call void'

; CHECK-LABEL: define spir_kernel void @small_copy(
; CHECK-NOT:   br
; CHECK:       load {{.*}}i32{{.*}}, align 4
; CHECK:       store {{.*}}i32{{.*}}, align 4
; CHECK-NOT:   br
; CHECK:       ret void
define spir_kernel void @small_copy(ptr %to, ptr %from) {
  call void @llvm.memcpy(ptr align 4 %to, ptr align 8 %from, i64 24, i1 false)
  ret void
}

; CHECK-LABEL: define spir_kernel void @odd_size(
; CHECK-COUNT-3: store i8 {{.*}}7
; CHECK-NEXT:  ret void
define spir_kernel void @odd_size(ptr %to) {
  call void @llvm.memset(ptr align 4 %to, i8 7, i64 3, i1 false)
  ret void
}

; CHECK-LABEL: define spir_kernel void @large_fill(
; CHECK:       phi
; CHECK:       store
define spir_kernel void @large_fill(ptr %to) {
  call void @llvm.memset(ptr align 4 %to, i8 0, i64 4096, i1 false)
  ret void
}

; The direction depends on which side lies first.
; CHECK-LABEL: define spir_kernel void @overlapping(
; CHECK:       icmp ult ptr
define spir_kernel void @overlapping(ptr %to, ptr addrspace(1) %from, i64 %size) {
  call void @llvm.memmove(ptr %to, ptr addrspace(1) %from, i64 %size, i1 false)
  ret void
}

; CHECK-LABEL: define spir_kernel void @nothing(
; CHECK-NEXT:  ret void
define spir_kernel void @nothing(ptr %to, ptr %from) {
  call void @llvm.memcpy(ptr %to, ptr %from, i64 0, i1 false)
  ret void
}

; CHECK-LABEL: define spir_kernel void @unchanged(
; CHECK-NEXT:  store <16 x i32> zeroinitializer, ptr %to
define spir_kernel void @unchanged(ptr %to) {
  store <16 x i32> zeroinitializer, ptr %to
  ret void
}
