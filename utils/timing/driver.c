/* driver JOB FILE does one job through the C API: "verify" or "22" with LLVM alone,
   or "check", or a format. After a format, "in-place" sets both flags. */

#include "llvm-c/Analysis.h"
#include "llvm-c/BitWriter.h"
#include "llvm-c/Core.h"
#include "llvm-c/IRReader.h"
#include "strait-c/Strait.h"

#include <string.h>

int main(int argc, char **argv) {
  LLVMMemoryBufferRef buffer;
  LLVMModuleRef module;
  StraitFindingsRef findings;
  char *message;
  if (argc < 3 || LLVMCreateMemoryBufferWithContentsOfFile(argv[2], &buffer, &message) ||
      LLVMParseIRInContext(LLVMContextCreate(), buffer, &module, &message))
    return 2;
  if (!strcmp(argv[1], "verify"))
    return LLVMVerifyModule(module, LLVMReturnStatusAction, NULL);
  if (!strcmp(argv[1], "22"))
    return !LLVMWriteBitcodeToMemoryBuffer(module);
  if (!strcmp(argv[1], "check"))
    return StraitCheckModule(module, NULL, NULL, &findings) || StraitGetFinding(findings, 0);
  unsigned flags = argc > 3 ? StraitWriteInPlace | StraitWriteVerified : 0;
  return StraitWriteModule(module, argv[1], flags, &buffer) != NULL;
}
