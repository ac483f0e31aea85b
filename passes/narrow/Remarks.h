//===- Remarks.h - Says what was narrowed, and what not ---------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_REMARKS_H
#define STRAIT_PASSES_NARROW_REMARKS_H

#include "passes/narrow/facts/Facts.h"
#include "passes/narrow/plan/Plan.h"

#include "llvm/Analysis/OptimizationRemarkEmitter.h"

namespace strait::narrow {

class Remarks {
public:
  explicit Remarks(const Facts &Known)
      : Emitter(Known.get<OptimizationRemarkEmitterAnalysis>()) {}

  void narrowed(const Instruction &Last, const Graph &Source, const Plan &P);
  void narrowed(const Loop &L, const Graph &Source, const Plan &P);

  /// \p Reason is an Obstacle.
  void missed(const Loop &L, Error Reason);
  /// Names the first operation that \p P could not narrow, if there is one.
  void unprofitable(const Loop &L, const Plan &P);
  void tooBig(const Instruction &Where, StringRef What, size_t Size,
              size_t Limit);

private:
  OptimizationRemarkEmitter &Emitter;
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REMARKS_H
