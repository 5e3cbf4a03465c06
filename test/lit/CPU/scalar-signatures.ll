; RUN: oclc-opt cpu-scalar-signatures %s | FileCheck %s

; CHECK-LABEL: define <2 x float> @large(
; CHECK:       call { float, float } @large.elements(i32 {{.*}}, i32 {{.*}}, float %scale)
define <2 x float> @large(<2 x i32> %v, float %scale) noinline {
  %r = sitofp <2 x i32> %v to <2 x float>
  ret <2 x float> %r
}

; It will be inlined anyway.
; CHECK-LABEL: define <2 x i32> @small(
; CHECK-NEXT:  ret <2 x i32> %v
define <2 x i32> @small(<2 x i32> %v) {
  ret <2 x i32> %v
}

; CHECK-LABEL: define i32 @scalar(
; CHECK-NEXT:  ret i32 %x
define i32 @scalar(i32 %x) noinline {
  ret i32 %x
}

; CHECK-LABEL: define internal { float, float } @large.elements(
; CHECK:       sitofp
