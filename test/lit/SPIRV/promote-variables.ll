; RUN: oclc-opt spirv-split-multiply-adds spirv-promote-variables %s | FileCheck %s

; Only the product that is written in the same expression may be fused.
; CHECK-LABEL: @products(
; CHECK-NEXT: %escapes = alloca
; CHECK-NEXT: %earlier = fmul float %x, %y
; CHECK-NEXT: fmul contract float %x, %x
; CHECK-NEXT: fadd contract float %{{[0-9]+}}, %earlier
; CHECK-NEXT: %beside = fmul contract float %y, %y
define float @products(float %x, float %y, ptr %out) {
  %variable = alloca float
  %escapes = alloca float
  %earlier = fmul float %x, %y
  store float %earlier, ptr %variable
  %loaded = load float, ptr %variable
  %first = call float @llvm.fmuladd.f32(float %x, float %x, float %loaded)
  %beside = fmul float %y, %y
  %second = call float @llvm.fmuladd.f32(float %first, float %x, float %beside)
  store ptr %escapes, ptr %out
  ret float %second
}
