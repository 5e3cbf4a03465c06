; RUN: oclc-opt cpu-stops %s | FileCheck %s

declare void @__oclc_barrier() convergent
declare i64 @__oclc_ballot(i1) convergent

; A value that crosses the barrier is saved once, after the ItemState.
; CHECK-LABEL: @crosses(
; CHECK:       switch i32 {{.*}}, label %start [
; CHECK-NEXT:    i32 1, label %resumed
; CHECK:       %x = load i32, ptr %p
; CHECK-NEXT:  [[CELL:%.*]] = getelementptr inbounds i8, ptr {{.*}}, i64 40
; CHECK-NEXT:  store i32 %x, ptr [[CELL]]
; CHECK:       ret void
; CHECK:       resumed:
; CHECK:       [[AGAIN:%.*]] = load i32
; CHECK-NEXT:  store i32 [[AGAIN]], ptr %p
define spir_kernel void @crosses(ptr %p) {
start:
  %x = load i32, ptr %p
  call void @__oclc_barrier()
  store i32 %x, ptr %p
  ret void
}

; The back edge is a place too.
; CHECK-LABEL: @votes_in_loop(
; CHECK:       i32 1, label
; CHECK-NEXT:  i32 2, label
; CHECK-NEXT:  ]
define spir_kernel void @votes_in_loop() {
start:
  br label %loop
loop:
  %votes = call i64 @__oclc_ballot(i1 true)
  %again = icmp eq i64 %votes, 0
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @never_stops(
; CHECK-NEXT:  alloca
define spir_kernel void @never_stops() {
  %own = alloca i32
  store volatile i32 0, ptr %own
  ret void
}
