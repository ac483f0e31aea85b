//===- Schedule.h - The stages of a vector loop -----------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_PLAN_SCHEDULE_H
#define STRAIT_PASSES_NARROW_PLAN_SCHEDULE_H

#include "Plan.h"
#include "passes/narrow/facts/loop/CountedLoop.h"

namespace strait::narrow {

/// The most vectors in one step.
constexpr unsigned MaxCopies = 4;

struct Stage {
  unsigned Lanes;
  /// How many vectors make a step.
  unsigned Copies = 1;
  /// The last step moves back to end with the loop, and so finishes it.
  bool Overlaps = false;

  unsigned step() const { return Lanes * Copies; }
};

struct Schedule {
  /// From the longest step to the shortest. Each takes what the last one left.
  SmallVector<Stage, 3> Stages;
  /// The most iterations of the first stage before its accumulators must be
  /// emptied. What it leaves to the others is too little to overflow.
  std::optional<uint64_t> BlockLength;
  /// Whether the stages take every run that fills a vector.
  bool TakesShortRuns;
  /// Whether lane 0 holds the last iteration of a step, which spares a loop
  /// that counts down from reversing every vector.
  bool IsMirrored;

  /// Shorter runs go to the old loop.
  unsigned leastIterations() const {
    constexpr unsigned LongRun = 128;
    return TakesShortRuns ? Stages.back().Lanes : LongRun;
  }
};

Schedule scheduleFor(const CountedLoop &Counted, const Plan &P,
                     const Target &T);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_PLAN_SCHEDULE_H
