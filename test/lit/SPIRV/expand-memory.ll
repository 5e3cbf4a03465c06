; RUN: oclc-opt spirv-expand-memory %s | FileCheck %s --implicit-check-not='call void @llvm.mem'

; CHECK-LABEL: @short_zeros(
; CHECK: call void @llvm.memcpy.p0.p2.i64(ptr align 4 %p, ptr addrspace(2) align 4 @oclc.zeros.16, i64 16,
define void @short_zeros(ptr %p) {
  call void @llvm.memset.p0.i64(ptr align 4 %p, i8 0, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @words(
; CHECK: store i32 16843009
; CHECK: icmp eq i64 %{{.*}}, 1024
define void @words(ptr %p) {
  call void @llvm.memset.p0.i64(ptr align 4 %p, i8 1, i64 4096, i1 false)
  ret void
}

; CHECK-LABEL: @ragged(
; CHECK: store i8 0
define void @ragged(ptr %p) {
  call void @llvm.memset.p0.i64(ptr align 4 %p, i8 0, i64 4097, i1 false)
  ret void
}

; CHECK-LABEL: @overlap(
; CHECK: icmp ult ptr
define void @overlap(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 %n, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 0, i1 false)
  ret void
}
