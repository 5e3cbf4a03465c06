; RUN: oclc-opt cpu-constant-copies %s | FileCheck %s

@table = addrspace(2) constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@variable = addrspace(1) global [4 x i32] zeroinitializer

; CHECK-LABEL: define spir_kernel void @only_read(
; CHECK-NEXT:  getelementptr {{.*}}@table
define spir_kernel void @only_read(i64 %i) {
  %copy = alloca [4 x i32]
  call void @llvm.memcpy(ptr %copy, ptr addrspace(2) @table, i64 16, i1 false)
  %at = getelementptr i32, ptr %copy, i64 %i
  load i32, ptr %at
  ret void
}

; CHECK-LABEL: define spir_kernel void @copy_of_a_copy(
; CHECK-NEXT:  load i32, ptr %argument
define spir_kernel void @copy_of_a_copy(ptr byval([4 x i32]) align 4 %argument) {
  %second = alloca [4 x i32]
  %first = alloca [4 x i32]
  call void @llvm.memcpy(ptr %first, ptr %argument, i64 16, i1 false)
  call void @llvm.memcpy(ptr %second, ptr %first, i64 16, i1 false)
  load i32, ptr %second
  ret void
}

; CHECK-LABEL: define spir_kernel void @written(
; CHECK-NEXT:  alloca
define spir_kernel void @written(i64 %i) {
  %copy = alloca [4 x i32]
  call void @llvm.memcpy(ptr %copy, ptr addrspace(2) @table, i64 16, i1 false)
  %at = getelementptr i32, ptr %copy, i64 %i
  store i32 0, ptr %at
  ret void
}

; CHECK-LABEL: define spir_kernel void @escapes(
; CHECK-NEXT:  alloca
define spir_kernel void @escapes(ptr %out) {
  %copy = alloca [4 x i32]
  call void @llvm.memcpy(ptr %copy, ptr addrspace(2) @table, i64 16, i1 false)
  store ptr %copy, ptr %out
  ret void
}

; CHECK-LABEL: define spir_kernel void @source_may_change(
; CHECK-NEXT:  alloca
define spir_kernel void @source_may_change() {
  %copy = alloca [4 x i32]
  call void @llvm.memcpy(ptr %copy, ptr addrspace(1) @variable, i64 16, i1 false)
  load i32, ptr %copy
  ret void
}
