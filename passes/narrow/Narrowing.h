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

  /// Says so in a remark, if the function is.
  bool isTooBig();
  /// The last word on a rewrite, which is made if this says so.
  bool isWorthTaking(double Cost, double Limit) const;

  Function &F;
  const NarrowOptions &Options;
  Facts Known;
  Target T;
  Remarks Report;
};

class Detours;

/// Each returns whether it changed the function. Given \p Away, only vector
/// loops are made, and added to it.
bool narrowLoops(Narrowing &Run, Detours *Away = nullptr);
bool narrowExpressions(Narrowing &Run);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_NARROWING_H
