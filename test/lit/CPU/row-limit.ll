; RUN: oclc-opt cpu-row-limit %s | FileCheck %s --implicit-check-not='{{store.*row.limit}}'

; CHECK-LABEL: define spir_kernel void @below(
; CHECK:       store i64 {{.*}} @row.limit
define spir_kernel void @below(ptr %p, i64 %bound) {
  %id = call i64 @__oclc_position()
  %c = icmp ult i64 %id, %bound
  br i1 %c, label %work, label %done
work:
  store i64 %id, ptr %p
  br label %done
done:
  ret void
}

; The work-item at the bound still runs.
; CHECK-LABEL: define spir_kernel void @returns_above(
; CHECK:       {{add|uadd.sat}}{{.*}} 1
; CHECK:       store i64 {{.*}} @row.limit
define spir_kernel void @returns_above(ptr %p, i64 %bound) {
  %id = call i64 @__oclc_position()
  %c = icmp ugt i64 %id, %bound
  br i1 %c, label %done, label %work
work:
  store i64 %id, ptr %p
  br label %done
done:
  ret void
}

; CHECK-LABEL: define spir_kernel void @above(
define spir_kernel void @above(ptr %p, i64 %bound) {
  %id = call i64 @__oclc_position()
  %c = icmp ugt i64 %id, %bound
  br i1 %c, label %work, label %done
work:
  store i64 %id, ptr %p
  br label %done
done:
  ret void
}

; CHECK-LABEL: define spir_kernel void @effect_before(
define spir_kernel void @effect_before(ptr %p, i64 %bound) {
  %id = call i64 @__oclc_position()
  store i8 0, ptr %p
  %c = icmp ult i64 %id, %bound
  br i1 %c, label %work, label %done
work:
  store i64 %id, ptr %p
  br label %done
done:
  ret void
}

; CHECK-LABEL: define spir_kernel void @effect_after(
define spir_kernel void @effect_after(ptr %p, i64 %bound) {
  %id = call i64 @__oclc_position()
  %c = icmp ult i64 %id, %bound
  br i1 %c, label %work, label %done
work:
  store i64 %id, ptr %p
  br label %done
done:
  store i8 0, ptr %p
  ret void
}

; Work-item 256 passes the test again.
; CHECK-LABEL: define spir_kernel void @wraps(
define spir_kernel void @wraps(ptr %p, i64 %bound) {
  %id = call i64 @__oclc_position()
  %byte = trunc i64 %id to i8
  %c = icmp ult i8 %byte, 5
  br i1 %c, label %work, label %done
work:
  store i64 %id, ptr %p
  br label %done
done:
  ret void
}

; CHECK-LABEL: define spir_kernel void @varying_bound(
define spir_kernel void @varying_bound(ptr %p, i64 %bound) {
  %id = call i64 @__oclc_position()
  %flip = xor i64 %bound, %id
  %c = icmp ult i64 %id, %flip
  br i1 %c, label %work, label %done
work:
  store i64 %id, ptr %p
  br label %done
done:
  ret void
}

; CHECK-LABEL: define spir_kernel void @either(
define spir_kernel void @either(ptr %p, i64 %bound) {
  %id = call i64 @__oclc_position()
  %below = icmp ult i64 %id, %bound
  %odd = trunc i64 %id to i1
  %c = or i1 %below, %odd
  br i1 %c, label %work, label %done
work:
  store i64 %id, ptr %p
  br label %done
done:
  ret void
}

declare i64 @__oclc_position() memory(none) nounwind willreturn
