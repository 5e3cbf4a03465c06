; RUN: oclc-opt spirv-copy-arguments %s | FileCheck %s

; CHECK-LABEL: @k(
; CHECK-NEXT: [[COPY:%[0-9]+]] = alloca [4 x i32], align 16
; CHECK-NEXT: @llvm.memcpy.p0.p0.i64(ptr align 16 [[COPY]], ptr align 16 %written, i64 16,
; CHECK-NEXT: getelementptr i32, ptr %read, i64 1
; CHECK: store i32 %value, ptr [[COPY]]
define spir_kernel void @k(ptr byval([4 x i32]) align 4 %read, ptr byval([4 x i32]) align 16 %written) {
  %second = getelementptr i32, ptr %read, i64 1
  %value = load i32, ptr %second
  store i32 %value, ptr %written
  ret void
}
