; RUN: oclc-opt close-program %s | FileCheck %s --implicit-check-not=unused

; CHECK: @table = internal addrspace(2) constant
@table = addrspace(2) constant i32 1
@unused_table = addrspace(2) constant i32 2

define spir_func void @unused() {
  ret void
}

; CHECK-LABEL: define spir_kernel void @alone(
; CHECK-NEXT:  load i32, ptr addrspace(2) @table
; CHECK-NEXT:  store i32 %v, ptr addrspace(1) %p
; CHECK-NOT:   define {{.*}}imp_alone
define spir_kernel void @alone(ptr addrspace(1) noalias %p) {
  call spir_func void @__clang_ocl_kern_imp_alone(ptr addrspace(1) %p)
  ret void
}
define spir_func void @__clang_ocl_kern_imp_alone(ptr addrspace(1) %q) {
  %v = load i32, ptr addrspace(2) @table
  store i32 %v, ptr addrspace(1) %q
  call spir_func void @__clang_ocl_kern_imp_called()
  ret void
}

; CHECK-LABEL: define spir_kernel void @called(
; CHECK-NEXT:  call spir_func void @__clang_ocl_kern_imp_called()
; CHECK:       define internal spir_func void @__clang_ocl_kern_imp_called(
define spir_kernel void @called() {
  call spir_func void @__clang_ocl_kern_imp_called()
  ret void
}
define spir_func void @__clang_ocl_kern_imp_called() {
  ret void
}
