// RUN: clang -std=c99 -pedantic -Wall -Werror %s -o %t -I%root/include -isystem %llvm/include \
// RUN:   -L%build/lib -Wl,-rpath,%build/lib -lStrait -L%llvm/lib -lLLVM
// RUN: %t %t.bc %root/examples/squares.ll %t.dxil | FileCheck %s
// RUN: llvm-dis-14 %t.bc -o - | FileCheck %s --check-prefix=OLD
// RUN: strait write %root/examples/squares.ll --format=dxil -o - | cmp - %t.dxil

#include "strait-c/Strait.h"

#include "llvm-c/Core.h"
#include "llvm-c/IRReader.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static LLVMContextRef Context;

static int succeeds(LLVMErrorRef Error) {
  if (!Error)
    return 1;
  char *Message = LLVMGetErrorMessage(Error);
  printf("failed: %s\n", Message);
  LLVMDisposeErrorMessage(Message);
  return 0;
}

/* A module whose function f returns Callee(x, y). */
static LLVMModuleRef calling(const char *Callee, LLVMTypeRef Second) {
  LLVMModuleRef M = LLVMModuleCreateWithNameInContext("m", Context);
  LLVMSetTarget(M, "x86_64-unknown-linux-gnu");
  LLVMTypeRef Types[] = {LLVMInt32TypeInContext(Context), Second};
  LLVMTypeRef Ty = LLVMFunctionType(Types[0], Types, 2, 0);
  LLVMValueRef F = LLVMAddFunction(M, "f", Ty), Arguments[2];
  LLVMGetParams(F, Arguments);
  LLVMBuilderRef B = LLVMCreateBuilderInContext(Context);
  LLVMPositionBuilderAtEnd(B, LLVMAppendBasicBlockInContext(Context, F, ""));
  LLVMBuildRet(B, LLVMBuildCall2(B, Ty, LLVMAddFunction(M, Callee, Ty), Arguments, 2, ""));
  LLVMDisposeBuilder(B);
  return M;
}

static void check(LLVMModuleRef M, LLVMTargetMachineRef Machine, const char *Parameters) {
  StraitFindingsRef Findings;
  size_t Count = 0;
  if (succeeds(StraitCheckModule(M, Machine, Parameters, &Findings)))
    for (const StraitFinding *F; (F = StraitGetFinding(Findings, Count)); ++Count) {
      assert(F->IsError && LLVMIsACallInst(F->Instruction));
      printf("%s, argument %d, %s, not %s\n%s\n", F->Name, F->Argument, F->Expected, F->Found,
             F->Text);
    }
  printf("%zu found\n", Count);
  StraitDisposeFindings(Findings);
}

static void save(LLVMModuleRef M, const char *Format, unsigned Flags, const char *Path) {
  LLVMMemoryBufferRef Buffer;
  if (!succeeds(StraitWriteModule(M, Format, Flags, &Buffer))) {
    assert(!Buffer);
    return;
  }
  FILE *File = fopen(Path, "wb");
  fwrite(LLVMGetBufferStart(Buffer), 1, LLVMGetBufferSize(Buffer), File);
  fclose(File);
  LLVMDisposeMemoryBuffer(Buffer);
}

static LLVMTargetMachineRef haswell(void) {
  LLVMInitializeNativeTarget();
  return LLVMCreateTargetMachine(LLVMGetTargetFromName("x86-64"), "x86_64-unknown-linux-gnu",
                                 "haswell", "", LLVMCodeGenLevelDefault, LLVMRelocDefault,
                                 LLVMCodeModelDefault);
}

int main(int argc, char **argv) {
  assert(argc == 4);
  Context = LLVMContextCreate();
  LLVMTypeRef Int = LLVMInt32TypeInContext(Context);

  LLVMModuleRef M = calling("llvm.smax.i32", LLVMInt64TypeInContext(Context));
  // CHECK:      wrong-signature, argument 1, i32, not i64
  // CHECK-NEXT: m: in 'f': error: llvm.smax.i32: argument 2 must be i32
  // CHECK-NEXT: 1 found
  check(M, NULL, NULL);
  // CHECK-NEXT: 0 found
  check(M, NULL, "disable=wrong-signature");
  // CHECK-NEXT: failed: strait-check has no parameter 'typo'; it has werror,
  check(M, NULL, "typo");
  // CHECK: failed: the module is not valid: Intrinsic has incorrect argument type
  save(M, "14", 0, argv[1]);

  M = calling("llvm.x86.bmi.pdep.32", Int);
  // CHECK:      missing-feature, argument -1, +bmi2, not the default CPU
  // CHECK:      1 found
  // CHECK-NEXT: 0 found
  check(M, NULL, "");
  LLVMTargetMachineRef Machine = haswell();
  check(M, Machine, "");
  LLVMDisposeTargetMachine(Machine);

  // CHECK-NEXT: failed: unknown format '9'; the formats are 3.7,
  // CHECK-NEXT: failed: unknown flags
  // CHECK-NEXT: failed: Module and Buffer must not be null
  // CHECK-NEXT: failed: Module and Findings must not be null
  save(M, "9", 0, argv[1]);
  save(M, "14", 64, argv[1]);
  save(NULL, "14", 0, argv[1]);
  check(NULL, NULL, NULL);
  // CHECK: failed: m: error: {{.*}}vscale
  save(calling("g", LLVMScalableVectorType(Int, 4)), "3.7", 0, argv[1]);

  // LLVM 14 has no ucmp. Only a write in place lowers it in the module itself.
  M = calling("llvm.ucmp.i32.i32", Int);
  LLVMValueRef Entry = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(LLVMGetFirstFunction(M)));
  save(M, "14", 0, argv[1]);
  assert(Entry == LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(LLVMGetFirstFunction(M))));
  // OLD: define i32 @f(
  // OLD: icmp u
  save(M, "14", StraitWriteInPlace | StraitWriteVerified, argv[1]);

  LLVMMemoryBufferRef Text;
  char *Message;
  assert(!LLVMCreateMemoryBufferWithContentsOfFile(argv[2], &Text, &Message));
  assert(!LLVMParseIRInContext(Context, Text, &M, &Message));
  save(M, "dxil", 0, argv[3]);
  // CHECK-NOT: failed
  // CHECK:     the end
  LLVMContextDispose(Context);
  puts("the end");
}
