; RUN: split-file %s %t
; RUN: oclc-opt cpu-regions %t/crossings.ll | FileCheck %t/crossings.ll
; RUN: oclc-opt cpu-regions %t/loop.ll | FileCheck %t/loop.ll
; RUN: oclc-opt cpu-regions %t/early-return.ll | FileCheck %t/early-return.ll
; RUN: oclc-opt cpu-regions %t/no-barrier.ll | FileCheck %t/no-barrier.ll

;--- crossings.ll
; An address is computed again, a value of the whole group is kept once, and any
; other for each work-item. No load is repeated.
; CHECK-LABEL: define {{.*}} @k.region0(
; CHECK-DAG:   store i32 %own, {{.*}}!oclc.private
; CHECK-DAG:   store i32 %common, ptr addrspace(5) @common.next
; CHECK-LABEL: define {{.*}} @k.region1(
; CHECK-NOT:   load i32, ptr addrspace(1)
; CHECK-DAG:   call i64 @__oclc_position()
; CHECK-DAG:   load i32, {{.*}}!oclc.private
; CHECK-DAG:   load i32, ptr addrspace(5) @common.current
; CHECK-NOT:   load i32, ptr addrspace(1)
; CHECK:       store i32 %sum
define spir_kernel void @k(ptr addrspace(1) %data, ptr addrspace(1) %scalar) {
  %id = call i64 @__oclc_position()
  %at = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %own = load i32, ptr addrspace(1) %at
  %common = load i32, ptr addrspace(1) %scalar
  call void @__oclc_barrier()
  %sum = add i32 %own, %common
  store i32 %sum, ptr addrspace(1) %at
  ret void
}
declare i64 @__oclc_position() memory(none) nounwind willreturn
declare void @__oclc_barrier() convergent

;--- loop.ll
; The second region may follow itself. Its chunks all read the old counter.
; CHECK-LABEL: define {{.*}} @k.region0(
; CHECK:       store i32 1, ptr addrspace(5) @next.region
; CHECK-LABEL: define {{.*}} @k.region1(
; CHECK:       load i32, ptr addrspace(5) @i.current
; CHECK:       br i1 %more
; CHECK-DAG:   store i32 {{.*}}, ptr addrspace(5) @i.next
; CHECK-DAG:   store i32 1, ptr addrspace(5) @next.region
; CHECK-NOT:   @k.region2
define spir_kernel void @k(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @__oclc_barrier()
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
declare void @__oclc_barrier() convergent

;--- early-return.ll
; A work-item that has returned stays out of later regions.
; CHECK-LABEL: define {{.*}} @k.region0(
; CHECK:       store i32 0, {{.*}}!oclc.private
; CHECK-LABEL: define {{.*}} @k.region1(
; CHECK:       load i32, {{.*}}!oclc.private
; CHECK:       br i1
; CHECK:       store i32 7
define spir_kernel void @k(ptr addrspace(1) %data, i64 %n) {
  %id = call i64 @__oclc_position()
  %inside = icmp ult i64 %id, %n
  br i1 %inside, label %work, label %done
work:
  call void @__oclc_barrier()
  store i32 7, ptr addrspace(1) %data
  br label %done
done:
  ret void
}
declare i64 @__oclc_position() memory(none) nounwind willreturn
declare void @__oclc_barrier() convergent

;--- no-barrier.ll
; CHECK-LABEL: define spir_kernel void @k(
; CHECK-NEXT:  store i32 7
; CHECK-NEXT:  ret void
; CHECK-NOT:   define
define spir_kernel void @k(ptr addrspace(1) %data) {
  store i32 7, ptr addrspace(1) %data
  ret void
}
