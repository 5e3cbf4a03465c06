; RUN: oclc-opt cpu-private-memory cpu-shapes %s | FileCheck %s --implicit-check-not=alloca
;
; The second pass names each address for its stride from lane to lane.

; Neighbouring lanes have neighbouring words.
; CHECK-LABEL: define spir_kernel void @interleaved(
; CHECK:       getelementptr inbounds [4 x i8], {{.*}}
; CHECK:       store i32 1, {{.*}}!oclc.private
; CHECK:       load i32, {{.*}}!oclc.private
define spir_kernel void @interleaved(i64 %i, ptr %out) {
  %array = alloca [100 x i32]
  %at = getelementptr inbounds i32, ptr %array, i64 %i
  store i32 1, ptr %at
  %v = load i32, ptr %array
  store i32 %v, ptr %out
  ret void
}

; The words of a long then lie apart.
; CHECK-LABEL: define spir_kernel void @two_sizes(
; CHECK-COUNT-2: store i32 {{.*}}!oclc.private
; CHECK:       load i32, {{.*}}!oclc.private
define spir_kernel void @two_sizes(i64 %i, i64 %v, ptr %out) {
  %array = alloca [100 x i64], align 8
  store i64 %v, ptr %array, align 8
  %at = getelementptr inbounds i32, ptr %array, i64 %i
  %half = load i32, ptr %at
  store i32 %half, ptr %out
  ret void
}

; CHECK-LABEL: define spir_kernel void @either_array(
; CHECK:       select i1 %first, i32
; CHECK:       store i32 1, {{.*}}!oclc.private
define spir_kernel void @either_array(i1 %first) {
  %a = alloca [100 x i32]
  %b = alloca [100 x i32]
  %chosen = select i1 %first, ptr %a, ptr %b
  store i32 1, ptr %chosen
  ret void
}

; Whoever gets the address expects the work-item's bytes together.
; CHECK-LABEL: define spir_kernel void @escapes(
; CHECK:       %at.stride400 = getelementptr inbounds i32,
; CHECK-NEXT:  store i32 1, ptr %at.stride400
define spir_kernel void @escapes(i64 %i, ptr %out) {
  %array = alloca [100 x i32]
  %at = getelementptr inbounds i32, ptr %array, i64 %i
  store i32 1, ptr %at
  store ptr %array, ptr %out
  ret void
}
