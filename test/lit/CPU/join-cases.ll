; RUN: oclc-opt cpu-join-cases %s | FileCheck %s

; CHECK-LABEL: define spir_kernel void @one_target(
; CHECK:       [[A:%.*]] = icmp eq i32 %h, 12
; CHECK:       [[B:%.*]] = icmp eq i32 %h, 14
; CHECK:       [[ANY:%.*]] = or i1 [[A]], [[B]]
; CHECK:       br i1 [[ANY]], label %join, label %other
; CHECK:       phi i32 [ 2, %other ], [ 1, %entry ]{{$}}
define spir_kernel void @one_target(ptr addrspace(1) %p, i32 %h) {
entry:
  switch i32 %h, label %other [ i32 12, label %join
                                i32 14, label %join ]
other:
  br label %join
join:
  %result = phi i32 [ 1, %entry ], [ 1, %entry ], [ 2, %other ]
  store i32 %result, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: define spir_kernel void @two_targets(
; CHECK:       switch i32 %h
define spir_kernel void @two_targets(ptr addrspace(1) %p, i32 %h) {
entry:
  switch i32 %h, label %done [ i32 12, label %write
                               i32 14, label %done ]
write:
  store i32 %h, ptr addrspace(1) %p
  br label %done
done:
  ret void
}
