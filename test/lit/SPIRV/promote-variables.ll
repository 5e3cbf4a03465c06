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

; A variable that one block both sets and reads needs no phi in a loop. One that
; keeps its value over a round does, although its store comes first in the text.
; CHECK-LABEL: @rounds(
; CHECK:      {{^}}head:
; CHECK-NEXT: [[OLD:%.+]] = phi i32 [ undef, %entry ], [ [[NEW:%.+]], %tail ]
; CHECK-NEXT: br i1
; CHECK:      {{^}}tail:
; CHECK-NEXT: [[NEW]] = phi i32 [ [[OLD]], %head ], [ %read, %set ]
; CHECK-NEXT: store volatile i32 [[NEW]]
define void @rounds(i1 %c, ptr %out) {
entry:
  %kept = alloca i32
  %brief = alloca i32
  br label %head
head:
  br i1 %c, label %set, label %tail
set:
  %read = load volatile i32, ptr %out
  store i32 %read, ptr %brief
  %copy = load i32, ptr %brief
  store i32 %copy, ptr %kept
  br label %tail
tail:
  %value = load i32, ptr %kept
  store volatile i32 %value, ptr %out
  br label %head
}
