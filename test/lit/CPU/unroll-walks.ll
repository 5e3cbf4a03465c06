; RUN: oclc-opt cpu-unroll-walks %s | FileCheck %s

; CHECK-LABEL: define spir_kernel void @own_row(
; CHECK-COUNT-4: load i32
define spir_kernel void @own_row(ptr addrspace(1) %p, i64 %n) {
entry:
  %id = call i64 @__oclc_position()
  %row = getelementptr inbounds [100 x i32], ptr addrspace(1) %p, i64 %id
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %at = getelementptr inbounds i32, ptr addrspace(1) %row, i64 %i
  %v = load i32, ptr addrspace(1) %at
  %more = add i32 %sum, %v
  %next = add nuw nsw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %done
done:
  %total = phi i32 [ %more, %loop ]
  store i32 %total, ptr addrspace(1) %row
  ret void
}

; The load is one vector already.
; CHECK-LABEL: define spir_kernel void @consecutive_lanes(
; CHECK:       load i32
; CHECK-NOT:   load
define spir_kernel void @consecutive_lanes(ptr addrspace(1) %p, i64 %n) {
entry:
  %id = call i64 @__oclc_position()
  %row = getelementptr inbounds i32, ptr addrspace(1) %p, i64 %id
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %at = getelementptr inbounds i32, ptr addrspace(1) %row, i64 %i
  %v = load i32, ptr addrspace(1) %at
  %more = add i32 %sum, %v
  %next = add nuw nsw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %done
done:
  %total = phi i32 [ %more, %loop ]
  store i32 %total, ptr addrspace(1) %row
  ret void
}

; The loads could not be combined across the store.
; CHECK-LABEL: define spir_kernel void @also_stores(
; CHECK:       load i32
; CHECK-NOT:   load
define spir_kernel void @also_stores(ptr addrspace(1) %p, i64 %n) {
entry:
  %id = call i64 @__oclc_position()
  %row = getelementptr inbounds [100 x i32], ptr addrspace(1) %p, i64 %id
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %at = getelementptr inbounds i32, ptr addrspace(1) %row, i64 %i
  %v = load i32, ptr addrspace(1) %at
  %more = add i32 %sum, %v
  store i32 %more, ptr addrspace(1) %p
  %next = add nuw nsw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %done
done:
  %total = phi i32 [ %more, %loop ]
  store i32 %total, ptr addrspace(1) %row
  ret void
}

declare i64 @__oclc_position() memory(none) nounwind willreturn
