; RUN: oclc-opt cpu-inline %s | FileCheck %s

; CHECK-LABEL: define spir_kernel void @nested(
; CHECK-NOT:   call {{.*}}@{{outer|inner}}
; CHECK-COUNT-2: call void @__oclc_barrier()
; CHECK-NEXT:  ret void
define spir_kernel void @nested() {
  call void @outer()
  ret void
}

; A large builtin is compiled once for all its callers.
; CHECK-LABEL: define spir_kernel void @keeps_call(
; CHECK-NEXT:  call float @large(float %x)
define spir_kernel void @keeps_call(float %x) {
  call float @large(float %x)
  ret void
}

define internal void @outer() {
  call void @inner()
  call void @inner()
  ret void
}

define internal void @inner() {
  call void @__oclc_barrier()
  ret void
}

define internal float @large(float %x) noinline {
  ret float %x
}

declare void @__oclc_barrier() convergent
