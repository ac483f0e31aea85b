// front_end.c with the C++ API, in the oldest C++ that LLVM allows, with RTTI.

#include "strait/Check.h"
#include "strait/Writer.h"

#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

int main(int, char **Argv) {
  llvm::LLVMContext Context;
  llvm::SMDiagnostic Problem;
  std::unique_ptr<llvm::Module> M =
      llvm::parseIRFile(Argv[1], Problem, Context);
  for (const strait::Finding &F : strait::checkModule(*M))
    llvm::outs() << F << '\n';

  llvm::SmallVector<char, 0> Bitcode;
  llvm::handleAllErrors(
      strait::writeBitcode(*M, Bitcode, {strait::Format::LLVM7}),
      [](const strait::Refusal &R) { llvm::outs() << R.Message << '\n'; });
  llvm::outs() << Bitcode.size() << " bytes of LLVM 7 bitcode\n";
}
