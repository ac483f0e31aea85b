// An old back end ignores a string that it does not know, so these are refused.
// DEFINE: %{clang} = clang -c -fpass-plugin=%writer %s -o %t.bc
// DEFINE: %{refused} = 2>&1 | FileCheck %s

// RUN: not %{clang} -mllvm -strait-format=14 -fzero-call-used-regs=all %{refused} -DWHAT="attribute 'zero-call-used-regs'; no"
// RUN: not %{clang} -mllvm -strait-format=7 -fpatchable-function-entry=4 %{refused} -DWHAT="attribute 'patchable-function-entry'; the oldest format that can is 14"
// RUN: not %{clang} -mllvm -strait-format=5 -pg %{refused} -DWHAT="attribute 'instrument-function-entry-inlined'; the oldest format that can is 7"
// RUN: not %{clang} -mllvm -strait-format=5 -fcf-protection %{refused} -DWHAT="module flag 'cf-protection-branch'; the oldest format that can is 7"
// RUN: not %{clang} --target=aarch64 -mbranch-protection=pac-ret %{refused} -DWHAT="attribute 'sign-return-address'; the oldest format that can is 14"
// CHECK: cannot hold the [[WHAT]]

// What is switched off asks for nothing.
// RUN: %{clang} -fzero-call-used-regs=skip -fcf-protection=none
// RUN: %{clang} --target=i686-linux-gnu
// RUN: %{clang} --target=aarch64-linux-gnu -mbranch-protection=none

// A format that has one acts on it.
// RUN: %{clang} -mllvm -strait-format=7 -fcf-protection
// RUN: %tools/llvm-7/bin/llc < %t.bc | grep endbr64
// RUN: %{clang} -mllvm -strait-format=14 --target=aarch64 -march=armv8.5-a -mbranch-protection=bti
// RUN: /usr/lib/llvm-14/bin/llc < %t.bc | grep 'bti.c'

int one(void) { return 1; }
