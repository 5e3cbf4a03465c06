; RUN: oclc-opt cpu-shapes %s | FileCheck %s
;
; "a.or.b" is a shape a that is b wherever some run-time tests pass.

; CHECK-LABEL: define spir_kernel void @arithmetic(
; CHECK:       %scaled.stride3 =
; CHECK:       %reversed.stride-3 =
; CHECK:       %cancelled.uniform =
; CHECK:       %square.varying =
; CHECK:       %column.varying.or.stride1 =
; CHECK:       %row.varying.or.uniform =
; CHECK:       %inside.varying.or.uniform =
define spir_kernel void @arithmetic(i64 %n) {
  %id = call i64 @__oclc_position()
  %scaled = mul i64 %id, 3
  %reversed = sub i64 %n, %scaled
  %cancelled = add i64 %scaled, %reversed
  %square = mul i64 %id, %id
  %column = urem i64 %id, %n
  %row = udiv i64 %id, %n
  %inside = icmp ult i64 %id, %n
  ret void
}

; An int cannot wrap while it indexes the words of a buffer. It can for bytes,
; and a char always can.
; CHECK-LABEL: define spir_kernel void @indices(
; CHECK:       %word.stride4 =
; CHECK:       %byte.varying.or.stride1 =
; CHECK:       %wrapping.varying.or.stride4 =
; CHECK:       %same.uniform =
; CHECK:       %own.varying =
define spir_kernel void @indices(ptr addrspace(1) %p) {
  %id = call i64 @__oclc_position()
  %int = trunc i64 %id to i32
  %index = zext i32 %int to i64
  %word = getelementptr inbounds i32, ptr addrspace(1) %p, i64 %index
  %byte = getelementptr inbounds i8, ptr addrspace(1) %p, i64 %index
  %char = trunc i64 %id to i8
  %small = zext i8 %char to i64
  %wrapping = getelementptr inbounds i32, ptr addrspace(1) %p, i64 %small
  %same = load i32, ptr addrspace(1) %p
  %own = load i32, ptr addrspace(1) %word
  ret void
}

; CHECK-LABEL: define spir_kernel void @joins(
; CHECK:       {{^}}some.partial:
; CHECK:       {{^}}all.converged:
; CHECK:       %apart.varying =
; CHECK:       {{^}}maybe.direct:
; CHECK:       %together.uniform =
define spir_kernel void @joins(i1 %flag) {
entry:
  %id = call i64 @__oclc_position()
  %odd = trunc i64 %id to i1
  br i1 %odd, label %some, label %all
some:
  br label %all
all:
  %apart = phi i32 [ 1, %entry ], [ 2, %some ]
  br i1 %flag, label %maybe, label %done
maybe:
  br label %done
done:
  %together = phi i32 [ 1, %all ], [ 2, %maybe ]
  ret void
}

; The lanes in a loop agree on its counter, but leave with different values.
; CHECK-LABEL: define spir_kernel void @divergent_loop(
; CHECK:       {{^}}loop.partial:
; CHECK:       %i.uniform =
; CHECK:       %last.varying =
define spir_kernel void @divergent_loop() {
entry:
  %id = call i64 @__oclc_position()
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp ult i64 %i, %id
  br i1 %more, label %loop, label %done
done:
  %last = phi i64 [ %i, %loop ]
  ret void
}

declare i64 @__oclc_position() memory(none) nounwind willreturn
