; RUN: not oclc-opt check-no-pipes-or-queues %s 2>&1 | FileCheck %s
; RUN: sed 's/spirv.Pipe/spirv.Event/' %s > %t.ll && oclc-opt check-no-pipes-or-queues %t.ll

; CHECK: pipes are not supported on this target
define spir_kernel void @k(target("spirv.Pipe", 0) %in) {
  ret void
}
