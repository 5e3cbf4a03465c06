; RUN: oclc-opt cpu-widen-masks %s | FileCheck %s

; CHECK-LABEL: define spir_kernel void @carried(
; CHECK-NOT:   phi <8 x i1>
; CHECK:       phi <8 x i32>
; CHECK-NOT:   phi <8 x i1>
; CHECK:       [[BOTH:%.*]] = and <8 x i32>
; CHECK:       icmp slt <8 x i32> [[BOTH]], zeroinitializer
define spir_kernel void @carried(ptr %p) {
entry:
  br label %loop
loop:
  %active = phi <8 x i1> [ splat (i1 true), %entry ], [ %still, %loop ]
  %v = load volatile <8 x i32>, ptr %p
  %positive = icmp sgt <8 x i32> %v, zeroinitializer
  %still = select <8 x i1> %active, <8 x i1> %positive, <8 x i1> zeroinitializer
  %bits = bitcast <8 x i1> %still to i8
  %any = icmp ne i8 %bits, 0
  br i1 %any, label %loop, label %done
done:
  ret void
}

; Within a block the code generator does well by itself.
; CHECK-LABEL: define spir_kernel void @unchanged(
; CHECK-NEXT:  %less = icmp
; CHECK-NEXT:  select <8 x i1> %less
define spir_kernel void @unchanged(<8 x i32> %a, <8 x i32> %b) {
  %less = icmp slt <8 x i32> %a, %b
  select <8 x i1> %less, <8 x i32> %a, <8 x i32> %b
  ret void
}
