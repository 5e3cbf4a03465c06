; RUN: oclc-opt cpu-vectorize %s | FileCheck %s
;
; Each function gets a mask as its last argument.

; CHECK-LABEL: define {{.*}} @consecutive(
; CHECK-NOT:   gather
; CHECK:       call <8 x float> @llvm.masked.load
; CHECK:       fmul <8 x float>
; CHECK:       call void @llvm.masked.store
define spir_kernel void @consecutive(ptr addrspace(1) %p) {
  %id = call i64 @__oclc_position()
  %at = getelementptr inbounds float, ptr addrspace(1) %p, i64 %id
  %v = load float, ptr addrspace(1) %at
  %twice = fmul float %v, 2.0
  store float %twice, ptr addrspace(1) %at
  ret void
}

; Uniform work is done once, and uniform branches need no mask.
; CHECK-LABEL: define {{.*}} @uniform(
; CHECK-NEXT:  load i32
; CHECK-NEXT:  icmp eq i32
; CHECK-NEXT:  br i1
; CHECK:       store i32
define spir_kernel void @uniform(ptr addrspace(1) %p) {
  %v = load i32, ptr addrspace(1) %p
  %zero = icmp eq i32 %v, 0
  br i1 %zero, label %set, label %done
set:
  store i32 1, ptr addrspace(1) %p
  br label %done
done:
  ret void
}

; The pointer may be invalid if no lane takes the branch.
; CHECK-LABEL: define {{.*}} @empty_mask(
; CHECK:       [[BITS:%.*]] = bitcast <8 x i1> {{.*}} to i8
; CHECK:       [[ANY:%.*]] = icmp ne i8 [[BITS]], 0
; CHECK:       br i1 [[ANY]]
; CHECK:       store i32 1
define spir_kernel void @empty_mask(ptr addrspace(1) %p, i1 %varying) {
  br i1 %varying, label %set, label %done
set:
  store i32 1, ptr addrspace(1) %p
  br label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}} @safe_divisor(
; CHECK:       [[SAFE:%.*]] = select <8 x i1> {{.*}}, <8 x i64> splat (i64 1)
; CHECK:       udiv <8 x i64> {{.*}}, [[SAFE]]
define spir_kernel void @safe_divisor(ptr addrspace(1) %p, i64 %varying) {
  %q = udiv i64 1000, %varying
  store i64 %q, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: define {{.*}} @one_counter(
; CHECK:       atomicrmw add
; CHECK-NOT:   {{atomicrmw|br i1}}
; CHECK:       ret void
define spir_kernel void @one_counter(ptr addrspace(1) %p, i32 %varying) {
  atomicrmw add ptr addrspace(1) %p, i32 %varying monotonic
  ret void
}

; One thread runs the whole group.
; CHECK-LABEL: define {{.*}} @local_atomic(
; CHECK-NOT:   atomicrmw
; CHECK:       store {{.*}}addrspace(3)
define spir_kernel void @local_atomic(ptr addrspace(3) %varying) {
  atomicrmw add ptr addrspace(3) %varying, i32 1 monotonic
  ret void
}

declare i64 @__oclc_position() memory(none) nounwind willreturn
