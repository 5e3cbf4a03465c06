; RUN: oclc-opt guard-division %s | FileCheck %s
; RUN: oclc-opt guard-division %s | opt -O2 -S | FileCheck %s --check-prefix=OPTIMISED

; CHECK-LABEL: @unsigned(
; CHECK:      [[D:%.*]] = freeze i32 %d
; CHECK-NEXT: [[ZERO:%.*]] = icmp eq i32 [[D]], 0
; CHECK-NEXT: [[SAFE:%.*]] = select i1 [[ZERO]], i32 1, i32 [[D]]
; CHECK-NEXT: urem i32 %x, [[SAFE]]
define i32 @unsigned(i32 %x, i32 %d) {
  %r = urem i32 %x, %d
  ret i32 %r
}

define internal i32 @divide(i32 %x, i32 %d) {
  %q = sdiv i32 %x, %d
  ret i32 %q
}

; OPTIMISED-LABEL: @by_minus_one(
; OPTIMISED-NEXT: sub i32 0, %x
define i32 @by_minus_one(i32 %x) {
  %q = call i32 @divide(i32 %x, i32 -1)
  ret i32 %q
}

; OPTIMISED-LABEL: @later_constant_costs_nothing(
; OPTIMISED-NEXT: sdiv i32 %x, 7
; OPTIMISED-NEXT: ret
define i32 @later_constant_costs_nothing(i32 %x) {
  %q = call i32 @divide(i32 %x, i32 7)
  ret i32 %q
}

; OPTIMISED-LABEL: @by_zero_is_a_value(
; OPTIMISED-NOT: {{poison|unreachable|sdiv}}
; OPTIMISED: ret i32 %
define i32 @by_zero_is_a_value(i32 %x) {
  %q = call i32 @divide(i32 %x, i32 0)
  ret i32 %q
}

; CHECK-LABEL: @safe_constants_stay(
; CHECK-NEXT: sdiv <2 x i32> %x, <i32 2, i32 -3>
; CHECK-NEXT: udiv <2 x i32> %a, splat (i32 -1)
define <2 x i32> @safe_constants_stay(<2 x i32> %x) {
  %a = sdiv <2 x i32> %x, <i32 2, i32 -3>
  %b = udiv <2 x i32> %a, splat (i32 -1)
  ret <2 x i32> %b
}

; CHECK-LABEL: @one_bad_lane(
; CHECK-NEXT: srem <2 x i32> %x, <i32 5, i32 1>
define <2 x i32> @one_bad_lane(<2 x i32> %x) {
  %r = srem <2 x i32> %x, <i32 5, i32 0>
  ret <2 x i32> %r
}

; CHECK-LABEL: @folded_by_clang(
; CHECK-NEXT: store i32 0, ptr %p
; CHECK-NEXT: insertelement <2 x i32> poison
define <2 x i32> @folded_by_clang(ptr %p, i32 %x) {
  store i32 poison, ptr %p
  %v = insertelement <2 x i32> poison, i32 %x, i32 0
  ret <2 x i32> %v
}
