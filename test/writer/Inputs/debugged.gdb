break stop
run
up
python
for name in "Product Next Changed Bits Table Global Result.Values[4] Sized[1]".split():
    try:
        print(name, "=", gdb.parse_and_eval(name))
    except gdb.error as error:
        print(name, "=", error)
end
