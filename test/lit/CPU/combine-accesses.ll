; RUN: oclc-opt cpu-combine-accesses %s | FileCheck %s

; CHECK-LABEL: define spir_kernel void @loads(
; CHECK:       load <2 x i32>
; CHECK-NOT:   load
define spir_kernel void @loads(ptr addrspace(1) %p, ptr addrspace(1) %other) {
  %id = call i64 @__oclc_position()
  %first = getelementptr inbounds [10 x i32], ptr addrspace(1) %p, i64 %id
  %second = getelementptr inbounds i32, ptr addrspace(1) %first, i64 1
  load i32, ptr addrspace(1) %second
  load i32, ptr addrspace(1) %first
  ret void
}

; CHECK-LABEL: define spir_kernel void @stores(
; CHECK-NOT:   store i32
; CHECK:       store <2 x i32> <i32 1, i32 2>
define spir_kernel void @stores(ptr addrspace(1) %p, ptr addrspace(1) %other) {
  %id = call i64 @__oclc_position()
  %first = getelementptr inbounds [10 x i32], ptr addrspace(1) %p, i64 %id
  %second = getelementptr inbounds i32, ptr addrspace(1) %first, i64 1
  store i32 2, ptr addrspace(1) %second
  store i32 1, ptr addrspace(1) %first
  ret void
}

; Each load is one vector already.
; CHECK-LABEL: define spir_kernel void @consecutive_lanes(
; CHECK-NOT:   <2 x
define spir_kernel void @consecutive_lanes(ptr addrspace(1) %p, ptr addrspace(1) %other) {
  %id = call i64 @__oclc_position()
  %first = getelementptr inbounds [1 x i32], ptr addrspace(1) %p, i64 %id
  %second = getelementptr inbounds i32, ptr addrspace(1) %first, i64 1
  load i32, ptr addrspace(1) %first
  load i32, ptr addrspace(1) %second
  ret void
}

; CHECK-LABEL: define spir_kernel void @store_between(
; CHECK-NOT:   <2 x
define spir_kernel void @store_between(ptr addrspace(1) %p, ptr addrspace(1) %other) {
  %id = call i64 @__oclc_position()
  %first = getelementptr inbounds [10 x i32], ptr addrspace(1) %p, i64 %id
  %second = getelementptr inbounds i32, ptr addrspace(1) %first, i64 1
  load i32, ptr addrspace(1) %first
  store i32 0, ptr addrspace(1) %other
  load i32, ptr addrspace(1) %second
  ret void
}

; CHECK-LABEL: define spir_kernel void @load_between(
; CHECK-NOT:   <2 x
define spir_kernel void @load_between(ptr addrspace(1) %p, ptr addrspace(1) %other) {
  %id = call i64 @__oclc_position()
  %first = getelementptr inbounds [10 x i32], ptr addrspace(1) %p, i64 %id
  %second = getelementptr inbounds i32, ptr addrspace(1) %first, i64 1
  store i32 1, ptr addrspace(1) %first
  load i32, ptr addrspace(1) %other
  store i32 2, ptr addrspace(1) %second
  ret void
}

; CHECK-LABEL: define spir_kernel void @in_place(
; CHECK:       load <2 x i32>
; CHECK:       store <2 x i32>
define spir_kernel void @in_place(ptr addrspace(1) %p) {
  %id = call i64 @__oclc_position()
  %first = getelementptr inbounds [10 x i32], ptr addrspace(1) %p, i64 %id
  %second = getelementptr inbounds i32, ptr addrspace(1) %first, i64 1
  %x = load i32, ptr addrspace(1) %first
  store i32 %x, ptr addrspace(1) %first
  %y = load i32, ptr addrspace(1) %second
  store i32 %y, ptr addrspace(1) %second
  ret void
}

; CHECK-LABEL: define spir_kernel void @loads_what_it_stored(
; CHECK-NOT:   <2 x
define spir_kernel void @loads_what_it_stored(ptr addrspace(1) %p) {
  %id = call i64 @__oclc_position()
  %first = getelementptr inbounds [10 x i32], ptr addrspace(1) %p, i64 %id
  %second = getelementptr inbounds i32, ptr addrspace(1) %first, i64 1
  %x = load i32, ptr addrspace(1) %first
  store i32 %x, ptr addrspace(1) %second
  %y = load i32, ptr addrspace(1) %second
  store i32 %y, ptr addrspace(1) %first
  ret void
}

; CHECK-LABEL: define spir_kernel void @volatile(
; CHECK-NOT:   <2 x
define spir_kernel void @volatile(ptr addrspace(1) %p, ptr addrspace(1) %other) {
  %id = call i64 @__oclc_position()
  %first = getelementptr inbounds [10 x i32], ptr addrspace(1) %p, i64 %id
  %second = getelementptr inbounds i32, ptr addrspace(1) %first, i64 1
  load volatile i32, ptr addrspace(1) %first
  load volatile i32, ptr addrspace(1) %second
  ret void
}

; A buffer of bytes may be larger than a uint can count.
; CHECK-LABEL: define spir_kernel void @index_may_wrap(
; CHECK-NOT:   <2 x
define spir_kernel void @index_may_wrap(ptr addrspace(1) %p, ptr addrspace(1) %other) {
  %id = call i64 @__oclc_position()
  %at = load i32, ptr addrspace(1) %other
  %own = trunc i64 %id to i32
  %i = xor i32 %at, %own
  %next = add i32 %i, 1
  %wide = zext i32 %i to i64
  %wide.next = zext i32 %next to i64
  %first = getelementptr inbounds i8, ptr addrspace(1) %p, i64 %wide
  %second = getelementptr inbounds i8, ptr addrspace(1) %p, i64 %wide.next
  load i8, ptr addrspace(1) %first
  load i8, ptr addrspace(1) %second
  ret void
}

declare i64 @__oclc_position() memory(none) nounwind willreturn
