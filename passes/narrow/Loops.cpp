//===- Loops.cpp - Chooses which loops to narrow, and how -----------------===//

#include "Narrowing.h"
#include "passes/narrow/facts/Marks.h"
#include "passes/narrow/plan/Bounds.h"
#include "passes/narrow/rewrite/Flow.h"
#include "passes/narrow/rewrite/GuardedLoop.h"
#include "passes/narrow/rewrite/Reloads.h"
#include "passes/narrow/rewrite/vector/VectorLoop.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace strait::narrow {

/// New loops must cost at most this share of the old, since costs are rough. A
/// guard, and even more a second one, must also pay for a copy of the loop.
constexpr double LoopMargin = 0.85, GuardMargin = 0.8, SecondMargin = 0.6;
/// Each rewrite takes time in proportion to the whole function.
constexpr unsigned MaxRewrites = 250;
/// A guard that holds less often than this is bold. A second one must be safe.
constexpr double BoldChance = 0.6, SafeChance = 0.7;

namespace {
enum class Outcome : uint8_t { Unchanged, Narrowed, NarrowedBoldly };

class LoopNarrower {
public:
  LoopNarrower(Narrowing &Run, Detours *Away)
      : Run(Run), Options(Run.Options), Known(Run.Known), T(Run.T),
        Report(Run.Report), Stack(Run.F), Away(Away) {}

  bool run();

private:
  bool narrow(Loop &L);
  bool mayUseVectors() const;
  Expected<bool> narrowInVectors(Loop &L);
  Expected<Outcome> narrowAssuming(const Premise &Assumed, Loop &L,
                                   bool IsFallback = false);
  bool narrowInScalars(Loop &L);

  const Narrowing &Run;
  const NarrowOptions &Options;
  const Facts &Known;
  const Target &T;
  Remarks &Report;
  Slots Stack;
  Detours *Away;
  /// Whether a loop was given a preheader, even if it was not narrowed.
  bool HasNewBlocks = false;
};
} // namespace

/// A quick test that spares most loops the analyses.
static bool hasNarrowData(const Instruction &I) {
  if (isa<LoadInst>(I))
    return I.getType()->isIntegerTy(8) || I.getType()->isIntegerTy(16) ||
           (I.getType()->isIntegerTy(32) &&
            any_of(I.users(), IsaPred<ZExtInst, SExtInst, ICmpInst>));
  if (isa<StoreInst>(I))
    // LLVM narrows a counter that is only stored.
    return isa<TruncInst>(I.getOperand(0)) &&
           !isa<PHINode>(cast<TruncInst>(I.getOperand(0))->getOperand(0));
  return I.isIntDivRem();
}

/// Whether the programmer has said how \p L is to be compiled.
static bool hasPragma(const Loop &L) {
  return hasDisableAllTransformsHint(&L) ||
         hasVectorizeTransformation(&L) & TM_Disable ||
         findOptionMDForLoop(&L, "llvm.loop.vectorize.width") ||
         findOptionMDForLoop(&L, "llvm.loop.vectorize.predicate.enable") ||
         findOptionMDForLoop(&L, "llvm.loop.interleave.count") ||
         hasUnrollTransformation(&L) & TM_Enable ||
         hasDistributeTransformation(&L) & TM_Enable ||
         (L.getParentLoop() &&
          hasUnrollAndJamTransformation(L.getParentLoop()) & TM_Enable);
}

static bool preventsCopying(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return I.getType()->isTokenTy() ||
         (I.isTerminator() && !isa<BranchInst, SwitchInst>(I)) ||
         (Call && (Call->isConvergent() || Call->cannotDuplicate()));
}

/// Whether \p L is neither vectorised nor our own, and can have code before it.
static bool isFresh(const Loop &L) {
  BasicBlock *Entry = L.getLoopPredecessor();
  return Entry && isa<BranchInst, SwitchInst>(Entry->getTerminator()) &&
         !getBooleanLoopAttribute(&L, NarrowedLoop) &&
         !getBooleanLoopAttribute(&L, FallbackLoop) &&
         !getBooleanLoopAttribute(&L, "llvm.loop.isvectorized");
}

static Error checkCopying(const Loop &L) {
  if (L.getHeader()->getParent()->hasOptSize())
    return obstacle(nullptr, "a second copy of it would make the code larger");
  if (hasPragma(L))
    return obstacle(nullptr, "a loop pragma says how to compile it");
  if (anyInstruction(L, preventsCopying))
    return obstacle(nullptr, "it has a call or a jump that may not be copied");
  for (BasicBlock *Block : drop_begin(L.blocks()))
    if (!all_of(predecessors(Block),
                [&](BasicBlock *From) { return L.contains(From); }))
      return obstacle(nullptr, "unreachable code jumps into it");
  return Error::success();
}

/// With \p IsFallback, the loop has been narrowed once under a bold guard.
Expected<Outcome> LoopNarrower::narrowAssuming(const Premise &Assumed, Loop &L,
                                               bool IsFallback) {
  Expected<CountedLoop> Counted = CountedLoop::analyse(L, Known, Assumed);
  if (!Counted)
    return Counted.takeError();
  if (Error Reason = Away ? Detours::check(*Counted) : Error::success())
    return Reason;
  const Graph &Source = Counted->Body;
  // A loop that only moves data has nothing to narrow.
  if (none_of(Source, [](const Node &N) {
        return N.isHot() && infoOf(N.Kind).Demands != Demand::Fixed &&
               !isView(N.Kind);
      }))
    return Outcome::Unchanged;
  Setting S{.T = T,
            .Shape = Setting::VectorLoop,
            .MostLanes = Counted->MostLanes,
            .RepaysSetUp = true,
            .IsFlat = Counted->IsFlat};
  Planner Plans(Source, S);
  double Stock =
      Counted->StaysScalar ? Plans.costAsItIs() : stockCostOf(Source, S);
  Guess Guards = chooseBounds(Plans, Stock, IsFallback ? SafeChance : 0);
  Plan P = Plans.plan(Guards.Bounds);
  P.StockCost = Stock;
  P.IsBold = Guards.Chance < BoldChance;
  double Margin = IsFallback              ? SecondMargin
                  : Guards.Bounds.empty() ? LoopMargin
                                          : GuardMargin;
  if (!Run.isWorthTaking(P.Cost, Stock * Margin)) {
    if (!IsFallback)
      Report.unprofitable(L, P);
    return Outcome::Unchanged;
  }
  Report.narrowed(L, Source, P);
  rewriteCountedLoop(*Counted, P, T, Known, Stack, Away);
  return P.IsBold ? Outcome::NarrowedBoldly : Outcome::Narrowed;
}

Expected<bool> LoopNarrower::narrowInVectors(Loop &L) {
  Expected<Outcome> Result = narrowAssuming({}, L);
  if (Result && *Result == Outcome::NarrowedBoldly) {
    // What a bold guard turns away may pass a safer one.
    consumeError(narrowAssuming({}, L, /*IsFallback=*/true).takeError());
  } else if (!Result && !Away && Options.Guards && FrozenReloads::mayHelp(L)) {
    consumeError(Result.takeError());
    HasNewBlocks = true;
    FrozenReloads Frozen(L, Known);
    Result = narrowAssuming(Frozen.premise(), L);
  }
  if (!Result)
    return Result.takeError();
  return *Result != Outcome::Unchanged;
}

/// A scalar loop can gain from a guard only if it divides, or if its numbers
/// take several registers.
bool LoopNarrower::narrowInScalars(Loop &L) {
  if (Away || !Options.Guards || !anyInstruction(L, [&](const Instruction &I) {
        return isa<BinaryOperator>(I) && I.getType()->isIntegerTy() &&
               (I.isIntDivRem() || Options.Force ||
                I.getType()->getIntegerBitWidth() > T.ScalarBits);
      }))
    return false;
  // A new preheader reorders the phis, whose nodes go by position.
  HasNewBlocks |= ensurePreheader(L, Known);
  Region Members = regionOf(L, Known);
  if (Members.empty())
    return false;
  ScalarEvolution &SE = Known.evolution();
  const SCEV *Count = SE.getBackedgeTakenCount(&L);
  bool IsCounted = !isa<SCEVCouldNotCompute>(Count) &&
                   SCEVExpander(SE, "").isSafeToExpandAt(
                       Count, L.getLoopPredecessor()->getTerminator());
  Setting S{.T = T, .Shape = Setting::ScalarLoop, .RepaysSetUp = IsCounted};
  Graph Source = liftRegion(Members, Known, T.Widths, &L);

  Planner Plans(Source, S);
  double Stock = Plans.costAsItIs();
  Plan P = Plans.plan(chooseBounds(Plans, Stock).Bounds);
  P.StockCost = Stock;
  bool SetsUp = P.Steps.needs(Op::NonZero);
  double Others = costBesideGraph(L);
  if ((!SetsUp && !P.Steps.needs(Op::Guard)) ||
      !Run.isWorthTaking(P.Cost + Others, (Stock + Others) * GuardMargin))
    return false;
  Report.narrowed(L, Source, P);
  rewriteGuardedLoop(L, Members, P, SetsUp && IsCounted ? Count : nullptr, T,
                     Known);
  return true;
}

bool LoopNarrower::mayUseVectors() const {
  // LLVM's vectoriser gives scalable vectors more lanes than we could.
  return Options.Vectors && T.VectorBits &&
         !T.TTI.enableScalableVectorization() &&
         !T.F.hasFnAttribute(Attribute::StrictFP);
}

bool LoopNarrower::narrow(Loop &L) {
  if (!isFresh(L) || !(Options.Force || anyInstruction(L, hasNarrowData)))
    return false;
  size_t Size = 0;
  for (const BasicBlock *Block : L.blocks())
    Size += Block->size();
  if (Size > MaxGraphSize) {
    Report.tooBig(*L.getHeader()->getTerminator(), "loop", Size, MaxGraphSize);
    return false;
  }
  if (Error Reason = checkCopying(L)) {
    Report.missed(L, std::move(Reason));
    return false;
  }
  if (!mayUseVectors())
    return narrowInScalars(L);

  Expected<bool> Narrowed = narrowInVectors(L);
  if (Narrowed)
    return *Narrowed;
  if (narrowInScalars(L)) {
    consumeError(Narrowed.takeError());
    return true;
  }
  Report.missed(L, Narrowed.takeError());
  return false;
}

bool LoopNarrower::run() {
  unsigned Rewrites = 0;
  for (Loop *L : filter_to_vector(Known.loops().getLoopsInPreorder(),
                                  [](Loop *L) { return L->isInnermost(); })) {
    if (Rewrites == MaxRewrites) {
      Report.missed(
          *L, obstacle(nullptr, "its function has reached the limit of " +
                                    Twine(MaxRewrites) + " narrowed loops"));
      break;
    }
    Rewrites += narrow(*L);
  }
  Stack.promote(Known.dominators());
  return Rewrites || HasNewBlocks;
}

bool narrowLoops(Narrowing &Run, Detours *Away) {
  // On a GPU, threads that disagree on a guard would run both loops.
  return !Run.T.TTI.hasBranchDivergence(&Run.F) &&
         LoopNarrower(Run, Away).run();
}

} // namespace strait::narrow
