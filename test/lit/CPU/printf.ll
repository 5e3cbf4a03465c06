; RUN: oclc-opt cpu-printf %s | FileCheck %s

; An int at 0, and then two doubles at 16.
; CHECK: [[TABLE:@.*]] = {{.*}} c"\00\00\00\00\04\01\00\00\10\00\00\00\08\02\01\00"

; CHECK-LABEL: define spir_kernel void @packs(
; CHECK:       [[DATA:%.*]] = alloca [32 x i8], align 16
; CHECK:       store i32 %n,
; CHECK:       store <2 x double> %v,
; CHECK:       [[STATUS:%.*]] = call i32 %{{.*}}, ptr addrspace(2) %format, ptr [[TABLE]], i32 2, ptr [[DATA]])
; CHECK-NEXT:  store i32 [[STATUS]], ptr %out
define spir_kernel void @packs(ptr addrspace(2) %format, i32 %n, <2 x double> %v, ptr %out) {
  %status = call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) %format, i32 %n, <2 x double> %v)
  store i32 %status, ptr %out
  ret void
}

; CHECK-LABEL: define spir_kernel void @unchanged(
; CHECK-NEXT:  call void @other(ptr addrspace(2) %format)
define spir_kernel void @unchanged(ptr addrspace(2) %format) {
  call void @other(ptr addrspace(2) %format)
  ret void
}

declare i32 @printf(ptr addrspace(2), ...)
declare void @other(ptr addrspace(2))
