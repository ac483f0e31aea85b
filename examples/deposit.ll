target triple = "x86_64-unknown-linux-gnu"

define i32 @deposit(i32 %x, i32 %mask) "target-cpu"="x86-64" {
  %r = call i32 @llvm.x86.bmi.pdep.32(i32 %x, i32 %mask)
  ret i32 %r
}
