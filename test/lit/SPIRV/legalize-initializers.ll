; RUN: oclc-opt spirv-legalize-initializers %s | FileCheck %s
target datalayout = "e-i64:64-i128:128"

; CHECK: @odd = addrspace(2) constant <{ i8, [15 x i8], [16 x i8] }> <{ i8 1, [15 x i8] zeroinitializer, [16 x i8] c"\02\01\00{{.*}}" }>, align 16
@odd = addrspace(2) constant { i8, i128 } { i8 1, i128 258 }
; CHECK: @plain = addrspace(2) constant { i8, i64 } { i8 1, i64 258 }{{$}}
@plain = addrspace(2) constant { i8, i64 } { i8 1, i64 258 }
