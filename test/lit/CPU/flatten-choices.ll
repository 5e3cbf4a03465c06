; RUN: oclc-opt cpu-flatten-choices %s | FileCheck %s

; The inner condition is poison where the outer one fails.
; CHECK-LABEL: define spir_kernel void @nested(
; CHECK:       %outer = icmp
; CHECK:       %root = call nnan float @llvm.sqrt
; CHECK:       %inner = fcmp
; CHECK:       [[BOTH:%.*]] = select i1 %outer, i1 %inner, i1 false
; CHECK:       select i1 [[BOTH]], float %twice, float
; CHECK-NOT:   br i1
; CHECK:       ret void
define spir_kernel void @nested(ptr addrspace(1) %p) {
entry:
  %id = call i64 @__oclc_position()
  %at = getelementptr inbounds float, ptr addrspace(1) %p, i64 %id
  %x = load float, ptr addrspace(1) %at
  %bits = bitcast float %x to i32
  %outer = icmp sgt i32 %bits, 0
  br i1 %outer, label %positive, label %join
positive:
  %root = call nnan float @llvm.sqrt.f32(float %x)
  %inner = fcmp olt float %root, 2.0
  br i1 %inner, label %small, label %join
small:
  %twice = fadd float %root, %root
  br label %join
join:
  %result = phi float [ %x, %entry ], [ %root, %positive ], [ %twice, %small ]
  store float %result, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: define spir_kernel void @uniform(
; CHECK:       br i1 %wanted
define spir_kernel void @uniform(ptr addrspace(1) %p, i1 %wanted) {
entry:
  %id = call i64 @__oclc_position()
  br i1 %wanted, label %then, label %join
then:
  %square = mul i64 %id, %id
  br label %join
join:
  %result = phi i64 [ %id, %entry ], [ %square, %then ]
  store i64 %result, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: define spir_kernel void @could_fault(
; CHECK:       br i1 %valid
; CHECK:       br i1 %nonzero
define spir_kernel void @could_fault(ptr addrspace(1) %p) {
entry:
  %id = call i64 @__oclc_position()
  %at = getelementptr inbounds i32, ptr addrspace(1) %p, i64 %id
  %index = load i32, ptr addrspace(1) %at
  %valid = icmp ult i32 %index, 100
  br i1 %valid, label %read, label %middle
read:
  %from = getelementptr inbounds i32, ptr addrspace(1) %p, i32 %index
  %found = load i32, ptr addrspace(1) %from
  br label %middle
middle:
  %divisor = phi i32 [ 0, %entry ], [ %found, %read ]
  %nonzero = icmp ne i32 %divisor, 0
  br i1 %nonzero, label %divide, label %join
divide:
  %quotient = udiv i32 100, %divisor
  br label %join
join:
  %result = phi i32 [ 0, %middle ], [ %quotient, %divide ]
  store i32 %result, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: define spir_kernel void @rare(
; CHECK:       br i1 %huge
define spir_kernel void @rare(ptr addrspace(1) %p) {
entry:
  %id = call i64 @__oclc_position()
  %at = getelementptr inbounds float, ptr addrspace(1) %p, i64 %id
  %x = load float, ptr addrspace(1) %at
  %huge = fcmp ogt float %x, 1.0e+10
  br i1 %huge, label %scale, label %join, !prof !{!"branch_weights", i32 1, i32 2000}
scale:
  %inverse = fdiv float 1.0, %x
  br label %join
join:
  %result = phi float [ %x, %entry ], [ %inverse, %scale ]
  store float %result, ptr addrspace(1) %at
  ret void
}

declare i64 @__oclc_position() memory(none) nounwind willreturn
