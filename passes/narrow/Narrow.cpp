//===- Narrow.cpp - Runs integer code in the smallest width ---------------===//
//
// C promotes bytes to int and counts in size_t, so a loop such as
//
//   for (size_t i = 0; i < n; i++) lines += text[i] == '\n';
//
// is vectorised in 64-bit lanes, 4 to a register where 32 bytes would fit. This
// pass finds the narrowest form that gives the same answer, in three steps:
//
//   facts/    lifts a loop or an expression into a graph, with ranges.
//   plan/     rewrites the graph, picks widths and guards, and prices it.
//   rewrite/  emits the plan. It cannot fail, so nothing is half rewritten.
//
// The IR changes only where the plan is cheaper on the target at hand.
//
//   opt -load-pass-plugin=StraitNarrow.so -passes=strait-narrow -S in.ll
//
//===----------------------------------------------------------------------===//

#include "strait/Narrow.h"
#include "Narrowing.h"

#include "llvm/Support/DebugCounter.h"

using namespace llvm;
using namespace strait;

DEBUG_COUNTER(Rewrites, NarrowPass::Name,
              "Controls which loops and expressions are narrowed");

constexpr unsigned MaxFunctionSize = 50000;

bool narrow::Narrowing::isTooBig() {
  unsigned Size = F.getInstructionCount();
  if (Size > MaxFunctionSize)
    Report.tooBig(F.front().front(), "function", Size, MaxFunctionSize);
  return Size > MaxFunctionSize;
}

bool narrow::Narrowing::isWorthTaking(double Cost, double Limit) const {
  return isPossible(Cost) && (Options.Force || Cost < Limit) &&
         DebugCounter::shouldExecute(Rewrites);
}

PreservedAnalyses NarrowPass::run(Function &F,
                                  FunctionAnalysisManager &Analyses) {
  PreservedAnalyses Preserved = PreservedAnalyses::all();
  std::optional<narrow::Narrowing> Run(std::in_place, F, Analyses, Options);
  if (Run->isTooBig())
    return Preserved;
  if (Options.Loops && narrowLoops(*Run)) {
    Preserved = PreservedAnalyses::none();
    Analyses.invalidate(F, Preserved);
    Run.emplace(F, Analyses, Options);
  }
  if (Options.Expressions && narrowExpressions(*Run))
    Preserved.intersect(PreservedAnalyses::allInSet<CFGAnalyses>());
  return Preserved;
}
