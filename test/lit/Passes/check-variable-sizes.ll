; RUN: not oclc-opt check-variable-sizes %s 2>&1 | FileCheck %s --implicit-check-not=small

@small = addrspace(1) global [1024 x i32] zeroinitializer

; CHECK: variable 'huge' takes 68719476736 bytes, more than the limit
@huge = addrspace(1) global [68719476736 x i8] zeroinitializer
