; RUN: oclc-opt cpu-direct-addresses %s | FileCheck %s

declare i64 @__oclc_position() memory(none) nounwind willreturn

; CHECK-LABEL: @moved_far(
; CHECK:       [[SUM:%.*]] = add i32 %i, 1294967296
; CHECK:       [[INDEX:%.*]] = sext i32 [[SUM]] to i64
; CHECK:       getelementptr inbounds [4 x i8], ptr addrspace(1) %a, i64 [[INDEX]]
define spir_kernel void @moved_far(ptr addrspace(1) %a) {
  %id = call i64 @__oclc_position()
  %i = trunc i64 %id to i32
  %wide = zext i32 %i to i64
  %moved = getelementptr inbounds i32, ptr addrspace(1) %a, i64 -3000000000
  %at = getelementptr inbounds i32, ptr addrspace(1) %moved, i64 %wide
  store i32 0, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @walks(
; CHECK:       phi i32
; CHECK-NOT:   phi ptr
define spir_kernel void @walks(ptr addrspace(1) %a, i1 %again) {
entry:
  %id = call i64 @__oclc_position()
  %i = trunc i64 %id to i32
  %wide = sext i32 %i to i64
  %start = getelementptr inbounds i32, ptr addrspace(1) %a, i64 %wide
  br label %loop
loop:
  %at = phi ptr addrspace(1) [ %start, %entry ], [ %next, %loop ]
  store i32 0, ptr addrspace(1) %at
  %next = getelementptr inbounds i32, ptr addrspace(1) %at, i64 64
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Nothing is known of the object.
; CHECK-LABEL: @unknown_reach(
; CHECK:       store i32 0, ptr addrspace(1) %at
define spir_kernel void @unknown_reach(ptr addrspace(1) %far) {
  %id = call i64 @__oclc_position()
  %i = trunc i64 %id to i32
  %wide = zext i32 %i to i64
  %moved = getelementptr inbounds i32, ptr addrspace(1) %far, i64 -3000000000
  %at = getelementptr inbounds i32, ptr addrspace(1) %moved, i64 %wide
  store i32 0, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @to_another_buffer(
; CHECK:       store i32 0, ptr addrspace(1) %at
define spir_kernel void @to_another_buffer(ptr addrspace(1) %a, i64 %distance) {
  %id = call i64 @__oclc_position()
  %i = trunc i64 %id to i32
  %wide = zext i32 %i to i64
  %moved = getelementptr inbounds i32, ptr addrspace(1) %a, i64 %distance
  %at = getelementptr inbounds i32, ptr addrspace(1) %moved, i64 %wide
  store i32 0, ptr addrspace(1) %at
  ret void
}
