; RUN: oclc-opt cpu-narrow-integers %s | FileCheck %s

; CHECK-LABEL: define spir_kernel void @sum(
; CHECK:       [[SIZE:%.*]] = trunc i64 %size to i32
; CHECK-NEXT:  [[NEXT:%.*]] = add i32 %i, [[SIZE]]
; CHECK-NEXT:  store i32 [[NEXT]]
define spir_kernel void @sum(ptr %out, i32 %i, i64 %size) {
  %wide = sext i32 %i to i64
  %sum = add nsw i64 %wide, %size
  %next = trunc i64 %sum to i32
  store i32 %next, ptr %out
  ret void
}

; The high bits of the divisor change the low bits of the quotient.
; CHECK-LABEL: define spir_kernel void @quotient(
; CHECK:       %next = trunc i64 %quotient to i32
define spir_kernel void @quotient(ptr %out, i32 %i, i64 %size) {
  %wide = zext i32 %i to i64
  %quotient = udiv i64 %wide, %size
  %next = trunc i64 %quotient to i32
  store i32 %next, ptr %out
  ret void
}

; Bytes that were extended with zeros compare as unsigned.
; CHECK-LABEL: define spir_kernel void @compare(
; CHECK:       icmp ult i8 %a, %b
; CHECK:       icmp slt i32 %left, %signed
define spir_kernel void @compare(i8 %a, i8 %b) {
  %left = zext i8 %a to i32
  %right = zext i8 %b to i32
  %alike = icmp slt i32 %left, %right
  %signed = sext i8 %b to i32
  %mixed = icmp slt i32 %left, %signed
  ret void
}
