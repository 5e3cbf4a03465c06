; RUN: oclc-opt cpu-work-items %s | FileCheck %s --check-prefixes=CHECK,ROWS
; RUN: oclc-opt cpu-linear-work-items %s | FileCheck %s --check-prefixes=CHECK,LINEAR

; CHECK-LABEL: define spir_kernel void @global_id(
; CHECK-DAG:   [[ORIGIN:%.*]] = call i64 @__oclc_group_origin(i32 0)
; CHECK-DAG:   [[POSITION:%.*]] = call i64 @__oclc_position()
; ROWS:        add {{.*}}i64 [[ORIGIN]], [[POSITION]]
; LINEAR:      urem
; LINEAR:      add {{.*}}i64 [[ORIGIN]],
define spir_kernel void @global_id(ptr %out) {
  %id = call i64 @__oclc_global_id(i32 0)
  store i64 %id, ptr %out
  ret void
}

; CHECK-LABEL: define spir_kernel void @second_dimension(
; ROWS-NEXT:   call i64 @__oclc_row_id(i32 1)
; LINEAR:      call i64 @__oclc_position()
; LINEAR:      udiv
; LINEAR:      urem
; CHECK:       store
define spir_kernel void @second_dimension(ptr %out) {
  %id = call i64 @__oclc_local_id(i32 1)
  store i64 %id, ptr %out
  ret void
}

; CHECK-LABEL: define spir_kernel void @sub_group_width(
; CHECK-NEXT:  store i32 8,
define spir_kernel void @sub_group_width(ptr %out) {
  %width = call i32 @__oclc_sub_group_width()
  store i32 %width, ptr %out
  ret void
}

; The entry point supplies what the whole group shares.
; CHECK-LABEL: define spir_kernel void @unchanged(
; CHECK-NEXT:  call i64 @__oclc_global_size(i32 2)
define spir_kernel void @unchanged(ptr %out) {
  %size = call i64 @__oclc_global_size(i32 2)
  store i64 %size, ptr %out
  ret void
}

declare i64 @__oclc_global_id(i32)
declare i64 @__oclc_global_size(i32)
declare i64 @__oclc_local_id(i32)
declare i32 @__oclc_sub_group_width()
