#!/usr/bin/env bash
# Builds in build-sanitized/ with AddressSanitizer and UndefinedBehaviorSanitizer,
# and runs all tests. That is a second build, which is why CI does not run it.
set -euo pipefail
cd "$(dirname "$0")/.."
build=$PWD/build-sanitized
runtime=$(clang-22 -print-file-name="libclang_rt.asan-$(uname -m).so")
sanitize="-fsanitize=address,undefined -fno-sanitize=vptr"
link="-shared-libasan -Wl,-rpath,$(dirname "$runtime")"

cmake -S . -B "$build" -G Ninja -DSTRAIT_TESTS=ON "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG $sanitize" \
  -DCMAKE_{EXE,SHARED,MODULE}_LINKER_FLAGS="$link"
cmake --build "$build"

# The tests look in bin/ first. A host needs the runtime before it loads a
# plugin, and a program needs it if it links one of our libraries. rustc hangs
# with another allocator, so there the heap goes unchecked.
tools=$(llvm-config-22 --bindir)
for host in "$tools"/{opt,llc,clang,clang++,ld.lld} $(command -v clang-22 opt-14); do
  wrapper=$build/bin/$(basename "$host")
  cat >"$wrapper" <<WRAPPER
#!/usr/bin/env bash
case "\$*" in
*plugin*.so*) LD_PRELOAD=$runtime exec $host "\$@" ;;
*libStrait* | *-lStrait*) exec $host "\$@" $sanitize $link ;;
*) exec $host "\$@" ;;
esac
WRAPPER
  chmod +x "$wrapper"
done

# Reports go to files, because some tests expect a failure. LLVM itself is not
# instrumented: it undoes no poisoning, and some tests crash it on purpose.
rm -f "$build"/report.*
export UBSAN_OPTIONS=log_path=$build/report:print_stacktrace=1
export ASAN_OPTIONS=log_path=$build/report:allow_user_poisoning=0:detect_leaks=0:handle_segv=0:allocator_may_return_null=1
ASAN_OPTIONS+=:verify_asan_link_order=0
status=0
ctest --test-dir "$build" --output-on-failure || status=$?
! grep -sh SUMMARY "$build"/report.* && exit $status
