"""Prints a function whose additions, as many as the argument, each use the one before."""

import sys

count = int(sys.argv[1])
print("define i8 @chain(i8 %x) {\n  %v0 = zext i8 %x to i32")
for number in range(count):
    print(f"  %v{number + 1} = add i32 %v{number}, %v0")
print(f"  %out = trunc i32 %v{count} to i8\n  ret i8 %out\n}}")
