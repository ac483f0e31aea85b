//===- Benchmark.cpp - The write step beside LLVM 22's own ----------------===//
//
//   strait-write-benchmark ROUNDS FILE
//
// Prints one line for each step: its name, its least CPU time in seconds, and
// the size of its output. Each run starts from a freshly read module, because
// Strait lowers in place, and the steps take turns. benchmark.py sums this up.
//
//===----------------------------------------------------------------------===//

#include "strait/Writer.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriterPass.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"

#include <ctime>

using namespace llvm;
using namespace strait;

static double cpuSeconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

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
  unsigned Rounds = 0;
  if (argc != 3 || !to_integer(argv[1], Rounds))
    Exit(createStringError("usage: strait-write-benchmark ROUNDS FILE"));
  // As in opt, where LLVM's writer adds a symbol table for a known target.
  InitializeNativeTarget();
  InitializeNativeTargetAsmParser();

  MapVector<StringRef, std::pair<double, size_t>> Best;
  auto Note = [&](StringRef Step, double Start, size_t Size) {
    std::pair Result(cpuSeconds() - Start, Size);
    auto &Kept = Best.try_emplace(Step, Result).first->second;
    Kept = std::min(Kept, Result);
  };
  for (unsigned Round = 0; Round != Rounds; ++Round) {
    for (StringRef Step : {"22", "3.7", "5", "7", "14"}) {
      LLVMContext Context;
      SMDiagnostic Problem;
      std::unique_ptr<Module> M = parseIRFile(argv[2], Problem, Context);
      if (!M)
        Exit(createStringError(Problem.getMessage()));
      SmallVector<char, 0> Out;
      double Start = cpuSeconds();
      Exit(writeWith(Step, *M, Out));
      Note(Step, Start, Out.size());
    }
  }
  for (auto [Step, Result] : Best)
    outs() << Step << ' ' << Result.first << ' ' << Result.second << '\n';
}
