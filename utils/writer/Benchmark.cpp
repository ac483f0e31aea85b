//===- Benchmark.cpp - Times one write step -------------------------------===//
//
//   strait-write-benchmark STEP FILE
//
// Reads the module, writes it to a buffer, and prints the CPU seconds that the
// writing took and the size of the result. STEP is a format, or 22 for LLVM's
// own writer. A process writes once, with cold tables, as a compiler does.
// benchmark.py repeats this and sums it up.
//
//===----------------------------------------------------------------------===//

#include "strait/Writer.h"

#include "llvm/Bitcode/BitcodeWriterPass.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"

#include <ctime>

using namespace llvm;
using namespace strait;

static Error writeWith(StringRef Step, Module &M, SmallVectorImpl<char> &Out) {
  if (std::optional<Format> Target = parseFormat(Step))
    return writeBitcode(M, Out, {*Target});
  raw_svector_ostream OS(Out);
  ModuleAnalysisManager Analyses;
  BitcodeWriterPass(OS).run(M, Analyses);
  return Error::success();
}

int main(int argc, char **argv) {
  ExitOnError Exit("strait-write-benchmark: ");
  if (argc != 3 || (StringRef(argv[1]) != "22" && !parseFormat(argv[1])))
    Exit(createStringError("usage: strait-write-benchmark FORMAT|22 FILE"));
  // As in opt, where LLVM's writer adds a symbol table for a known target.
  InitializeNativeTarget();
  InitializeNativeTargetAsmParser();

  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(argv[2], Problem, Context);
  if (!M)
    Exit(createStringError(Problem.getMessage()));
  SmallVector<char, 0> Out;
  std::clock_t Start = std::clock();
  Exit(writeWith(argv[1], *M, Out));
  outs() << static_cast<double>(std::clock() - Start) / CLOCKS_PER_SEC << ' '
         << Out.size() << '\n';
  BuryPointer(std::move(M));
}
