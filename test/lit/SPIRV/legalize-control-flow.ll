; RUN: oclc-opt spirv-legalize-control-flow %s | FileCheck %s

; CHECK-LABEL: @one_edge_to_a_phi(
; CHECK: i32 1, label %[[EDGE:[0-9]+]]
; CHECK-NEXT: i32 2, label %[[EDGE]]
; CHECK: phi i32 [ 8, %other ], [ 7, %[[EDGE]] ]{{$}}
define i32 @one_edge_to_a_phi(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 1, label %join
                                i32 2, label %join ]
other:
  br label %join
join:
  %result = phi i32 [ 7, %entry ], [ 7, %entry ], [ 8, %other ]
  ret i32 %result
}

; CHECK-LABEL: @selects(
; CHECK: select i1 %c, i32
; CHECK: phi target("spirv.Event")
define target("spirv.Event") @selects(i1 %c, target("spirv.Event") %a, target("spirv.Event") %b) {
  %number = select i1 %c, i32 1, i32 2
  %event = select i1 %c, target("spirv.Event") %a, target("spirv.Event") %b
  ret target("spirv.Event") %event
}
