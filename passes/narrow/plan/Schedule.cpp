//===- Schedule.cpp - The stages of a vector loop -------------------------===//

#include "Schedule.h"
#include "Accumulator.h"

#include "llvm/Transforms/Utils/LoopUtils.h"

namespace strait::narrow {

/// A short run would feel the cost of a guard that fails. And storing lanes
/// one by one beats the source's branches only where those are hard to predict
/// or skip much work, which in a short run they may well not.
static bool takesShortRuns(const Plan &P, const Target &T) {
  constexpr double MuchWork = 16;
  bool VisitsLanes = any_of(P.Steps.liveNodes(), [&](const Node *N) {
    return N->Kind == Op::StoreIf && T.visitsLanes(*N);
  });
  return T.Options.Force ||
         (!P.IsBold && (P.StockCost >= MuchWork || !VisitsLanes));
}

/// A short body is repeated until the loop's own upkeep is small beside it.
static Stage mainStage(const CountedLoop &Counted, const Plan &P) {
  constexpr double EnoughWork = 20;
  Stage Main{P.Lanes};
  if (hasUnrollTransformation(Counted.L) & TM_Disable ||
      any_of(P.Steps.liveNodes(), isMaskedAccess))
    return Main;
  // An inner loop is more often short.
  unsigned LongestStep = std::min(
      Counted.MostLanes, Counted.L->isOutermost() ? MaxLanes : MaxLanes / 2);
  while (P.Cost * Main.step() < EnoughWork && Main.Copies < MaxCopies &&
         2 * Main.step() <= LongestStep)
    Main.Copies *= 2;
  return Main;
}

static std::optional<uint64_t> blockLength(const CountedLoop &Counted,
                                           const Plan &P, const Target &T) {
  // Longer blocks gain nothing, and their length could overflow.
  constexpr uint64_t MostSteps = 1 << 24;
  std::optional<uint64_t> Length;
  if (Counted.HasShortBlocks)
    Length = ShortBlock;
  for (const Node *N : P.Steps.liveNodes())
    if (isSum(N->Kind))
      if (std::optional<uint64_t> Steps = accumulatorFor(*N, T, P.Lanes).Steps)
        Length = std::min(Length.value_or(UINT64_MAX),
                          std::min(*Steps, MostSteps) * P.Lanes);
  return Length;
}

static bool canMirror(const CountedLoop &Counted, const Plan &P) {
  return none_of(Counted.Mem.Streams,
                 [](const Stream &S) { return S.Stride > 0; }) &&
         none_of(P.Steps.liveNodes(), [](const Node *N) {
           return passesBetweenSteps(N->Kind) || N->Kind == Op::Last;
         });
}

Schedule scheduleFor(const CountedLoop &Counted, const Plan &P,
                     const Target &T) {
  Schedule S{{mainStage(Counted, P)},
             blockLength(Counted, P, T),
             takesShortRuns(P, T),
             canMirror(Counted, P)};
  bool Overlaps =
      P.Lanes <= Counted.Mem.RepeatableLanes && !P.Steps.needs(Op::Previous);
  for (unsigned Lanes : {std::min(P.Lanes, 16U), MinLanes}) {
    bool IsSecond = S.Stages.size() == 1;
    if ((IsSecond || S.TakesShortRuns) &&
        (Lanes < S.Stages.back().step() || (Overlaps && IsSecond)))
      S.Stages.push_back({Lanes, 1, Overlaps});
  }
  return S;
}

} // namespace strait::narrow
