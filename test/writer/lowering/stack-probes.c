// A frame that is larger than the stack's guard still runs into it.
// DEFINE: %{protection} = -fstack-clash-protection
// DEFINE: %{build} = clang -O1 -g -c -emit-llvm %{protection} %s -o %t.bc && verify.py %t.bc %t
// DEFINE: %{llc} = -filetype=obj -relocation-model=pic -o %t.o
// DEFINE: %{run} = clang %t.o -o %t && %t | FileCheck %s --check-prefixes

// RUN: %{build}
// RUN: %tools/llvm-3.7/bin/llc %t.3.7.bc %{llc} && %{run} KEPT
// RUN: %tools/llvm-5/bin/llc -O0 %t.5.bc %{llc} && %{run} KEPT
// RUN: %tools/llvm-7/bin/opt -O3 %t.7.bc | %tools/llvm-7/bin/llc %{llc} && %{run} KEPT
// RUN: /usr/lib/llvm-14/bin/llc %t.14.bc %{llc} && %{run} KEPT
// KEPT: small: 1 stopped
// KEPT-NEXT: fixed: 1 stopped
// KEPT-NEXT: several: 1 stopped
// KEPT-NEXT: variable: 1 stopped
// KEPT-NEXT: argument: 1 stopped

// A small frame is left alone, and so is any that the back end can probe.
// RUN: FileCheck %s --check-prefix=SMALL < %t.3.7.ll
// SMALL-LABEL: define {{.*}} @small(
// SMALL-NOT: frameaddress
// SMALL: ret
// RUN: not grep frameaddress %t.14.ll

// LLVM 14 has no probes for AArch64.
// RUN: llvm-dis %t.bc -o - | sed 's/^target triple.*/target triple = "aarch64-linux-gnu"/' > %t.ll
// RUN: verify.py %t.ll %t 14
// RUN: grep frameaddress %t.14.ll

// Without the option, the same frames do step over the guard.
// REDEFINE: %{protection} =
// RUN: %{build} 3.7
// RUN: %tools/llvm-3.7/bin/llc %t.3.7.bc %{llc} && %{run} LOST
// LOST: fixed: 1 passed
// LOST-NEXT: several: 1 passed
// LOST-NEXT: variable: 1 passed

#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#define OPAQUE __attribute__((weak))
enum { Page = 4096, Large = 16 * Page };

OPAQUE int use(char *P) { return *P = 1; }

OPAQUE int small(void) {
  char Buffer[2000];
  return use(Buffer);
}

OPAQUE int fixed(void) {
  _Alignas(64) char Buffer[Large];
  return use(Buffer) && (unsigned long)Buffer % 64 == 0;
}

OPAQUE char *lower(char *P, char *Q) { return P < Q ? P : Q; }
OPAQUE int several(void) {
  char A[2500], B[2500], C[2500], D[2500];
  return use(lower(lower(A, B), lower(C, D)));
}

OPAQUE int Size = Large;
OPAQUE int variable(void) {
  char Buffer[Size];
  return use(Buffer);
}

OPAQUE struct Big {
  char Bytes[Large];
} Big;
OPAQUE int take(struct Big Copy) { return use(Copy.Bytes); }
OPAQUE int argument(void) { return take(Big); }

// Runs a function in a child, with a kilobyte of stack above a guard page, and
// memory that may be written below that.
static void try(const char *Name, int (*Function)(void)) {
  if (!fork()) {
    char *Memory = mmap(0, 3 * Large, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char *Guard = Memory + 2 * Large;
    mprotect(Guard, Page, PROT_NONE);
    ucontext_t Here, There;
    getcontext(&There);
    There.uc_link = &Here;
    There.uc_stack = (stack_t){.ss_sp = Guard + Page, .ss_size = 1024};
    makecontext(&There, (void (*)(void))Function, 0);
    swapcontext(&Here, &There);
    _exit(0);
  }
  int Status;
  wait(&Status);
  printf("%s: %d %s\n", Name, Function(), WIFSIGNALED(Status) ? "stopped" : "passed");
}

int main(void) {
  try("small", small);
  try("fixed", fixed);
  try("several", several);
  try("variable", variable);
  try("argument", argument);
}
