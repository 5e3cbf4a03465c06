; RUN: oclc-opt cpu-unroll %s | FileCheck %s

; CHECK-LABEL: define spir_kernel void @short(
; CHECK:       store volatile i32 0,
; CHECK:       store volatile i32 1,
; CHECK:       store volatile i32 2,
; CHECK-NOT:   br i1
define spir_kernel void @short(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: define spir_kernel void @long(
; CHECK:       phi
define spir_kernel void @long(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 100000
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: define spir_kernel void @unknown_count(
; CHECK:       phi
define spir_kernel void @unknown_count(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Each copy of the barrier would start another region.
; CHECK-LABEL: define spir_kernel void @barrier(
; CHECK:       br i1 %more
define spir_kernel void @barrier() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @__oclc_barrier()
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: define spir_kernel void @forbidden(
; CHECK:       br i1 %more
define spir_kernel void @forbidden(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

declare void @__oclc_barrier() convergent

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
