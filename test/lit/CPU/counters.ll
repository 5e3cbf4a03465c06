; RUN: oclc-opt cpu-counters %s | FileCheck %s --implicit-check-not='!oclc.unshared'

; The launch decides whether the thread has a copy of its own.
; CHECK-LABEL: define spir_kernel void @only_adds(
; CHECK:       br i1
; CHECK:       atomicrmw volatile add {{.*}}!oclc.unshared
; CHECK:       atomicrmw add
define spir_kernel void @only_adds(ptr addrspace(1) %bins, i64 %i) {
  %bin = getelementptr i32, ptr addrspace(1) %bins, i64 %i
  atomicrmw add ptr addrspace(1) %bin, i32 1 monotonic
  ret void
}

; CHECK-LABEL: define spir_kernel void @draws_a_ticket(
define spir_kernel void @draws_a_ticket(ptr addrspace(1) %next, ptr addrspace(1) %out) {
  %ticket = atomicrmw add ptr addrspace(1) %next, i32 1 monotonic
  store i32 %ticket, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: define spir_kernel void @also_reads(
define spir_kernel void @also_reads(ptr addrspace(1) %bins) {
  atomicrmw add ptr addrspace(1) %bins, i32 1 monotonic
  load i32, ptr addrspace(1) %bins
  ret void
}

; CHECK-LABEL: define spir_kernel void @also_exchanges(
define spir_kernel void @also_exchanges(ptr addrspace(1) %bins) {
  atomicrmw add ptr addrspace(1) %bins, i32 1 monotonic
  atomicrmw xchg ptr addrspace(1) %bins, i32 1 monotonic
  ret void
}
