; RUN: oclc-opt cpu-scalar-signatures %s | FileCheck %s

; CHECK-LABEL: define spir_kernel void @caller(
; CHECK:       call { float, float } @large.elements(i32 {{.*}}, i32 {{.*}}, float %scale)
; CHECK:       call i32 @scalar(i32 1)
define spir_kernel void @caller(<2 x i32> %v, float %scale) {
  call <2 x float> @large(<2 x i32> %v, float %scale)
  call i32 @scalar(i32 1)
  ret void
}

define internal <2 x float> @large(<2 x i32> %v, float %scale) noinline {
  %r = sitofp <2 x i32> %v to <2 x float>
  ret <2 x float> %r
}

; CHECK-LABEL: define internal i32 @scalar(
; CHECK-NEXT:  ret i32 %x
define internal i32 @scalar(i32 %x) noinline {
  ret i32 %x
}

; CHECK-LABEL: define internal { float, float } @large.elements(
; CHECK:       sitofp
