; Loops in shapes that clang seldom leaves still give the same numbers.
; RUN: %opt -passes=strait-narrow -pass-remarks=. -pass-remarks-missed=. %s -o %t.ll 2>&1 | FileCheck %s --check-prefix=REMARK
; RUN: lli %s | FileCheck %s
; RUN: lli %t.ll | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; The loop has no preheader, and its entry is the first edge of each phi.
; REMARK: narrowed a loop
; CHECK: {{^}}10{{$}}
define i32 @entry_first(ptr %p, i64 %n, i32 %d, i1 %runs) {
entry:
  br i1 %runs, label %loop, label %exit
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %bias = phi i32 [70, %entry], [7, %loop]
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load volatile i32, ptr %at
  %sum = add i32 %bias, %x
  %quotient = udiv i32 %sum, %d
  store i32 %quotient, ptr %at
  %next = add i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  %first = load i32, ptr %p
  ret i32 %first
}

; Several edges of a switch enter it.
; REMARK: narrowed a loop
; CHECK-NEXT: {{^}}6{{$}}
define i32 @entered_twice(i32 %n, i32 %d, i32 %case) {
entry:
  switch i32 %case, label %exit [i32 1, label %loop
                                 i32 2, label %loop]
loop:
  %i = phi i32 [0, %entry], [0, %entry], [%next, %loop]
  %x = phi i32 [3, %entry], [3, %entry], [%rest, %loop]
  %product = mul i32 %x, 5
  %rest = urem i32 %product, %d
  %next = add i32 %i, 1
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  %last = phi i32 [0, %entry], [%rest, %loop]
  ret i32 %last
}

; A variable that is a vector in the source has no lanes of ours.
; REMARK: narrowed a loop
; CHECK-NEXT: {{^}}5{{$}}
define i32 @vector_variable(ptr %p, i64 %n, <4 x i32> %a, <4 x i32> %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %count = phi i64 [0, %entry], [%counted, %loop]
  %vector = phi <4 x i32> [%a, %entry], [%b, %loop]
  %at = getelementptr i8, ptr %p, i64 %i
  %x = load i8, ptr %at
  %is = icmp eq i8 %x, 200
  %one = zext i1 %is to i64
  %counted = add i64 %count, %one
  %next = add i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  store i64 %counted, ptr %p, align 4
  %element = extractelement <4 x i32> %vector, i32 0
  ret i32 %element
}

; REMARK: loop not narrowed: unreachable code jumps into it
define i32 @dead_edge(i32 %n, i32 %d) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %latch]
  br label %latch
dead:
  br label %latch
latch:
  %x = phi i32 [%i, %loop], [0, %dead]
  %rest = urem i32 %x, %d
  %next = add i32 %i, 1
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %rest
}

@words = global [32 x i32] zeroinitializer
@format = constant [10 x i8] c"%d\0A%d\0A%d\0A\00"
declare i32 @printf(ptr, ...)

define i32 @main() {
  %first = call i32 @entry_first(ptr @words, i64 16, i32 7, i1 true)
  %second = call i32 @entered_twice(i32 16, i32 7, i32 2)
  %third = call i32 @vector_variable(ptr @words, i64 65, <4 x i32> splat (i32 1), <4 x i32> <i32 5, i32 6, i32 7, i32 8>)
  call i32 (ptr, ...) @printf(ptr @format, i32 %first, i32 %second, i32 %third)
  ret i32 0
}
