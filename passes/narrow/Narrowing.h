//===- Narrowing.h - One run over a function --------------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_NARROWING_H
#define STRAIT_PASSES_NARROW_NARROWING_H

#include "Remarks.h"

namespace strait::narrow {

/// What the two halves of the pass work with. Its analyses are good until the
/// control flow changes.
struct Narrowing {
  Narrowing(Function &F, FunctionAnalysisManager &Analyses,
            const NarrowOptions &Options)
      : F(F), Options(Options), Known(F, Analyses),
        T(F, Known.get<TargetIRAnalysis>(), Options), Report(Known) {}

  /// The last word on a rewrite, which is made if this says so.
  bool isWorthTaking(double Cost, double Limit) const;

  Function &F;
  const NarrowOptions &Options;
  Facts Known;
  Target T;
  Remarks Report;
};

/// Each returns whether it changed the function.
bool narrowLoops(Narrowing &Run);
bool narrowExpressions(Narrowing &Run);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_NARROWING_H
