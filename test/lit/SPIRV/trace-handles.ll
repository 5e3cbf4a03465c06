; RUN: oclc-opt spirv-trace-handles %s | FileCheck %s

declare spir_func void @use(target("spirv.Sampler"))

define internal spir_func void @method(ptr %this) {
  %sampler = load target("spirv.Sampler"), ptr %this
  call spir_func void @use(target("spirv.Sampler") %sampler)
  ret void
}

; CHECK-LABEL: define spir_kernel void @k(
; CHECK-NOT:   alloca
; CHECK:       call spir_func void @use(target("spirv.Sampler") %given)
define spir_kernel void @k(target("spirv.Sampler") %given) {
  %object = alloca target("spirv.Sampler")
  store target("spirv.Sampler") %given, ptr %object
  call spir_func void @method(ptr %object)
  ret void
}
