; RUN: oclc-opt cpu-missing-instructions %s | FileCheck %s

; CHECK-LABEL: define {{.*}} @each_element(
; CHECK-COUNT-2: call {{.*}}float @{{.*}}soft_floor
; CHECK-NOT:   call
; CHECK:       ret
define <2 x float> @each_element(<2 x float> %x) {
  %r = call <2 x float> @llvm.floor(<2 x float> %x)
  ret <2 x float> %r
}

; CHECK-LABEL: define {{.*}} @fused(
; CHECK-NEXT:  call {{.*}}double @{{.*}}soft_fma(double %a, double %b, double %c)
define double @fused(double %a, double %b, double %c) {
  %r = call double @llvm.fma(double %a, double %b, double %c)
  ret double %r
}

; Every processor has these.
; CHECK-LABEL: define {{.*}} @unchanged(
; CHECK-NEXT:  call float @llvm.sqrt
; CHECK-NEXT:  call float @llvm.fmuladd
define float @unchanged(float %x) {
  %root = call float @llvm.sqrt(float %x)
  %r = call float @llvm.fmuladd(float %root, float %x, float %x)
  ret float %r
}
