; RUN: oclc-opt spirv-legalize-types %s | FileCheck %s --implicit-check-not=i128 \
; RUN:   --implicit-check-not=i24 --implicit-check-not='<5 x' --implicit-check-not=@square

define internal i128 @square(i128 %x) {
  %result = mul i128 %x, %x
  ret i128 %result
}

; The upper half is never computed.
; CHECK-LABEL: @truncated(
; CHECK-NEXT: mul i64 %x, %x
; CHECK-NEXT: ret i64
define i64 @truncated(i64 %x) {
  %wide = zext i64 %x to i128
  %square = call i128 @square(i128 %wide)
  %low = trunc i128 %square to i64
  ret i64 %low
}

; No byte beyond the three is touched.
; CHECK-LABEL: @three_bytes(
; CHECK: store i16 770
; CHECK: store i8 1
define void @three_bytes(ptr %p) {
  store i24 u0x010302, ptr %p, align 2
  ret void
}

; CHECK-LABEL: @five_lanes(
; CHECK-COUNT-5: store float 1.0
define void @five_lanes(ptr %p) {
  store <5 x float> splat (float 1.0), ptr %p
  ret void
}
