; RUN: not oclc-opt check-calls %s 2>&1 | FileCheck %s

; CHECK: in function 'f': calls through a function pointer are not allowed in OpenCL
define void @f(ptr %callee) {
  call void %callee()
  ret void
}
