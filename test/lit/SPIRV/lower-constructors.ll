; RUN: oclc-opt spirv-lower-constructors %s | FileCheck %s --implicit-check-not=llvm.global_

@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 2, ptr @late, ptr null },
  { i32, ptr, ptr } { i32 1, ptr @early, ptr null }]
; CHECK: @ring = addrspace(1) global ptr addrspace(1) null
@ring = addrspace(1) global ptr addrspace(1) @ring
; CHECK: @entry = addrspace(1) global ptr addrspace(1) @ring
@entry = addrspace(1) global ptr addrspace(1) @ring

declare void @early()
declare void @late()

; CHECK-LABEL: define spir_kernel void @__oclc_initialize()
; CHECK-NEXT: store ptr addrspace(1) @ring, ptr addrspace(1) @ring
; CHECK-NEXT: call spir_func void @early()
; CHECK-NEXT: call spir_func void @late()
