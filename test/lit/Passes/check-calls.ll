; RUN: not oclc-opt -passes=check-calls -S %s 2>&1 | FileCheck %s

; CHECK: in function 'f': calls through a function pointer are not allowed in OpenCL
define void @f(ptr %callee) {
  call void %callee()
  ret void
}
