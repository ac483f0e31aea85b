define i32 @jump(i32 %x) {
  %y = callbr i32 asm "mov $1, $0; test $0, $0; jz ${2:l}", "=r,r,!i,~{flags}"(i32 %x)
      to label %next [label %zero]
next:
  ret i32 %y
zero:
  ret i32 -1
}
