; RUN: oclc-opt spirv-expand-intrinsics %s | FileCheck %s

; CHECK-LABEL: @trap_returns(
; CHECK-NEXT: ret i32 0
define i32 @trap_returns() {
  call void @llvm.trap()
  unreachable
}

; The expansions fold, which shows their values.
; CHECK-LABEL: @values(
; CHECK-NEXT: store i8 -128
; CHECK-NEXT: store i8 35
; CHECK-NEXT: store float -0.0
; CHECK-NEXT: store float 0.0
; CHECK-NEXT: store i1 true
; CHECK-NEXT: store i32 24
define void @values(ptr %p) {
  %reversed = call i8 @llvm.bitreverse.i8(i8 1)
  store i8 %reversed, ptr %p
  %shifted = call i8 @llvm.fshl.i8(i8 u0x12, i8 u0x34, i8 12)
  store i8 %shifted, ptr %p
  %least = call float @llvm.minimum.f32(float 0.0, float -0.0)
  store float %least, ptr %p
  %most = call float @llvm.maximum.f32(float 0.0, float -0.0)
  store float %most, ptr %p
  %subnormal = call i1 @llvm.is.fpclass.f32(float 0xB6A0000000000000, i32 16)
  store i1 %subnormal, ptr %p
  %product = call i32 @llvm.vector.reduce.mul.v3i32(<3 x i32> <i32 2, i32 3, i32 4>)
  store i32 %product, ptr %p
  ret void
}

; CHECK-LABEL: @one_instruction_stays(
; CHECK-NEXT: @llvm.ctpop.i32
define i32 @one_instruction_stays(i32 %x) {
  %count = call i32 @llvm.ctpop.i32(i32 %x)
  ret i32 %count
}
