//===- Narrow.h - The strait-narrow pass ------------------------*- C++ -*-===//

#ifndef STRAIT_NARROW_H
#define STRAIT_NARROW_H

#include "llvm/IR/PassManager.h"
#include "llvm/Support/Error.h"

namespace strait {

struct NarrowOptions {
  /// Rewrite whole loops. Guards and blocks need this.
  bool Loops = true;
  /// Narrow expression graphs where they stand.
  bool Expressions = true;
  /// Narrow scalars that fit a register, where that can only save casts.
  bool Scalars = true;
  /// Give a narrowed scalar loop the vector lanes that it has room for.
  bool Vectors = true;
  /// Test loop-invariant values before a loop, and keep it as the fallback.
  bool Guards = true;
  /// Run sums in narrow accumulators, emptied before they can overflow.
  bool Blocks = true;
  /// Narrow divisions, and replace them with cheaper exact forms.
  bool Division = true;

  /// For tests: narrow whatever can be narrowed, whatever it costs.
  bool Force = false;
  /// For tests: the narrowest width, small enough to try every input.
  unsigned MinWidth = 8;

  /// Parses the parameters of `strait-narrow<no-guards;no-blocks>`.
  llvm::Error parse(llvm::StringRef Parameters);
};

/// Runs integer code in the smallest width that gives the same answer.
class NarrowPass : public llvm::PassInfoMixin<NarrowPass> {
public:
  /// In pipelines and in remarks.
  static constexpr char Name[] = "strait-narrow";

  explicit NarrowPass(NarrowOptions Options = {}) : Options(Options) {}

  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &Analyses);
  void printPipeline(llvm::raw_ostream &OS,
                     llvm::function_ref<llvm::StringRef(llvm::StringRef)>);

private:
  NarrowOptions Options;
};

} // namespace strait

#endif // STRAIT_NARROW_H
