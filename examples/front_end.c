/* front_end FILE checks a module through the C API, and writes it as LLVM 7 bitcode. */

#include "llvm-c/Core.h"
#include "llvm-c/IRReader.h"
#include "strait-c/Strait.h"

#include <stdio.h>

static LLVMErrorRef finish(LLVMModuleRef module) {
  StraitFindingsRef findings;
  LLVMErrorRef error = StraitCheckModule(module, NULL, "werror", &findings);
  if (error)
    return error;
  const StraitFinding *finding;
  for (size_t i = 0; (finding = StraitGetFinding(findings, i)); i++)
    puts(finding->Text);
  StraitDisposeFindings(findings);

  LLVMMemoryBufferRef bitcode;
  if ((error = StraitWriteModule(module, "7", 0, &bitcode)))
    return error;
  printf("%zu bytes of LLVM 7 bitcode\n", LLVMGetBufferSize(bitcode));
  LLVMDisposeMemoryBuffer(bitcode);
  return NULL;
}

int main(int argc, char **argv) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMMemoryBufferRef file;
  LLVMModuleRef module;
  char *message = "usage: front_end FILE";
  if (argc == 2 && !LLVMCreateMemoryBufferWithContentsOfFile(argv[1], &file, &message) &&
      !LLVMParseIRInContext(context, file, &module, &message)) {
    LLVMErrorRef error = finish(module);
    message = error ? LLVMGetErrorMessage(error) : NULL;
  }
  if (message)
    fprintf(stderr, "%s\n", message);
  LLVMContextDispose(context);
  return message != NULL;
}
