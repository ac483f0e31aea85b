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
#include "Remarks.h"
#include "rewrite/InPlace.h"
#include "rewrite/Reloads.h"
#include "rewrite/VectorLoop.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/DebugCounter.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace strait::narrow {

DEBUG_COUNTER(Rewrites, "strait-narrow",
              "Controls which loops and expressions are narrowed");

constexpr unsigned MaxFunctionSize = 50000;
/// New loops must cost at most this share of the old, since costs are rough. A
/// guard, and even more a second one, must also pay for a copy of the loop.
constexpr double LoopMargin = 0.85, GuardMargin = 0.8, SecondMargin = 0.6;

namespace {
class Narrowing {
public:
  Narrowing(Function &F, FunctionAnalysisManager &Analyses,
            const NarrowOptions &Options)
      : F(F), Options(Options), Known(F, Analyses),
        T(F, Known.get<TargetIRAnalysis>(), Options), Report(Known) {}

  bool isTooBig();
  bool narrowLoops();
  bool narrowExpressions();

private:
  bool narrow(Loop &L, Slots &Stack);
  Expected<bool> narrowInVectors(Loop &L, Slots &Stack);
  Expected<bool> narrowAssuming(const Premise &Assumed, Loop &L, Slots &Stack,
                                bool IsFallback = false);
  bool narrowInScalars(Loop &L);
  bool narrow(const Region &Members);
  bool isWorthTaking(double Cost, double Limit) const {
    return Cost < (Options.Force ? Impossible / MaxGraphSize : Limit) &&
           DebugCounter::shouldExecute(Rewrites);
  }

  Function &F;
  const NarrowOptions &Options;
  Facts Known;
  Target T;
  Remarks Report;
  /// Whether a loop was given a preheader, even if it was not narrowed.
  bool HasNewBlocks = false;
};
} // namespace

template <typename Predicate>
static bool anyInstruction(const Loop &L, Predicate Holds) {
  return any_of(L.blocks(),
                [&](const BasicBlock *Block) { return any_of(*Block, Holds); });
}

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

/// With \p IsFallback, the loop has been narrowed once under a bold guard, and
/// may get a second plan under a safer one.
Expected<bool> Narrowing::narrowAssuming(const Premise &Assumed, Loop &L,
                                         Slots &Stack, bool IsFallback) {
  constexpr double Bold = 0.6, Safe = 0.7;
  Expected<CountedLoop> Counted = CountedLoop::analyse(L, Known, Assumed);
  if (!Counted)
    return Counted.takeError();
  const Graph &Source = Counted->Body;
  // A loop that only moves data has nothing to narrow.
  if (none_of(Source, [](const Node &N) {
        return N.isHot() && infoOf(N.Kind).Demands != Demand::Fixed &&
               infoOf(N.Kind).Demands != Demand::View;
      }))
    return false;
  Setting S{T,    Setting::VectorLoop, nullptr, Counted->MostLanes,
            true, Counted->IsFlat};
  Planner Plans(Source, S);
  double Stock =
      Counted->StaysScalar ? Plans.costAsItIs() : stockCostOf(Source, S);
  Guess Guards = chooseBounds(Plans, Stock, IsFallback ? Safe : 0);
  Plan P = Plans.plan(Guards.Bounds);
  P.StockCost = Stock;
  P.IsBold = Guards.Chance < Bold;
  double Margin = IsFallback              ? SecondMargin
                  : Guards.Bounds.empty() ? LoopMargin
                                          : GuardMargin;
  if (!isWorthTaking(P.Cost, Stock * Margin)) {
    if (!IsFallback)
      Report.unprofitable(L, P);
    return false;
  }
  Report.narrowed(L, Source, P);
  rewriteCountedLoop(*Counted, P, T, Known, Stack);
  if (P.IsBold && !IsFallback && !Assumed.Holds)
    consumeError(narrowAssuming({}, L, Stack, /*IsFallback=*/true).takeError());
  return true;
}

Expected<bool> Narrowing::narrowInVectors(Loop &L, Slots &Stack) {
  Expected<bool> Narrowed = narrowAssuming({}, L, Stack);
  if (Narrowed || !Options.Guards || !FrozenReloads::mayHelp(L))
    return Narrowed;
  consumeError(Narrowed.takeError());
  HasNewBlocks = true;
  return narrowAssuming(FrozenReloads(L, Known).premise(), L, Stack);
}

/// A scalar loop can gain from a guard only if it divides, or if its numbers
/// take several registers.
bool Narrowing::narrowInScalars(Loop &L) {
  if (!Options.Guards || !anyInstruction(L, [&](const Instruction &I) {
        return isa<BinaryOperator>(I) && I.getType()->isIntegerTy() &&
               (I.isIntDivRem() || Options.Force ||
                I.getType()->getIntegerBitWidth() > T.ScalarBits);
      }))
    return false;
  Region Members = regionOf(L, Known);
  if (Members.empty())
    return false;
  ScalarEvolution &SE = Known.evolution();
  const SCEV *Count = SE.getBackedgeTakenCount(&L);
  bool IsCounted = !isa<SCEVCouldNotCompute>(Count) &&
                   SCEVExpander(SE, "").isSafeToExpandAt(
                       Count, L.getLoopPredecessor()->getTerminator());
  Setting S{T, Setting::ScalarLoop, nullptr, 1, IsCounted};
  Graph Source = liftRegion(Members, Known, T.Widths, &L);

  double Others = 0;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      Others +=
          isa<CallInst>(I) && !isa<IntrinsicInst>(I) ? 20 : !operationOf(I);
  Planner Plans(Source, S);
  double Stock = Plans.costAsItIs();
  Plan P = Plans.plan(chooseBounds(Plans, Stock).Bounds);
  P.StockCost = Stock;
  auto Has = [&](Op Kind) {
    return any_of(P.Steps, [&](const Node &N) { return N.Kind == Kind; });
  };
  bool SetsUp = Has(Op::NonZero);
  if ((!SetsUp && !Has(Op::Guard)) ||
      !isWorthTaking(P.Cost + Others, (Stock + Others) * GuardMargin))
    return false;
  Report.narrowed(L, Source, P);
  rewriteGuardedLoop(L, Members, P, SetsUp && IsCounted ? Count : nullptr, T,
                     Known);
  return true;
}

bool Narrowing::narrow(Loop &L, Slots &Stack) {
  BasicBlock *Entry = L.getLoopPredecessor();
  if (!Entry || !isa<BranchInst, SwitchInst>(Entry->getTerminator()) ||
      getBooleanLoopAttribute(&L, NarrowedLoop) ||
      getBooleanLoopAttribute(&L, FallbackLoop) ||
      getBooleanLoopAttribute(&L, "llvm.loop.isvectorized") ||
      !(Options.Force || anyInstruction(L, hasNarrowData)))
    return false;
  auto Refuse = [&](const Twine &Reason) {
    Report.missed(L, obstacle(nullptr, Reason));
    return false;
  };
  size_t Size = 0;
  for (const BasicBlock *Block : L.blocks())
    Size += Block->size();
  if (Size > MaxGraphSize) {
    Report.tooBig(*L.getHeader()->getTerminator(), "loop", Size, MaxGraphSize);
    return false;
  }
  if (F.hasOptSize())
    return Refuse("a second copy of it would make the code larger");
  if (hasPragma(L))
    return Refuse("a loop pragma says how to compile it");
  if (anyInstruction(L, preventsCopying))
    return Refuse("it has a call or a jump that may not be copied");

  // LLVM's vectoriser gives scalable vectors more lanes than we could.
  if (Options.Vectors && T.VectorBits && !T.TTI.enableScalableVectorization() &&
      !F.hasFnAttribute(Attribute::StrictFP)) {
    Expected<bool> Narrowed = narrowInVectors(L, Stack);
    if (Narrowed)
      return *Narrowed;
    Error Reason = Narrowed.takeError();
    if (!narrowInScalars(L)) {
      Report.missed(L, std::move(Reason));
      return false;
    }
    consumeError(std::move(Reason));
    return true;
  }
  return narrowInScalars(L);
}

bool Narrowing::narrowLoops() {
  // On a GPU, threads that disagree on a guard would run both loops.
  if (!Options.Loops || T.TTI.hasBranchDivergence(&F))
    return false;
  Slots Stack(F);
  bool Changed = false;
  for (Loop *L : filter_to_vector(Known.loops().getLoopsInPreorder(),
                                  [](Loop *L) { return L->isInnermost(); }))
    Changed |= narrow(*L, Stack);
  Stack.promote(Known.dominators());
  return Changed || HasNewBlocks;
}

/// A quick test that spares most expressions the analyses: in a register, an
/// operation costs the same at any width, so only a cast could be saved.
static bool mayGain(const Region &Members, const Target &T) {
  // A wider number is mostly a full product, which the back end splits well.
  unsigned Widest =
      T.Options.Scalars || T.ScalarBits < 64 ? T.ScalarBits : UINT_MAX;
  for (const Instruction *I : Members) {
    Type *Ty = I->getOperand(0)->getType();
    if (I->isIntDivRem() || Ty->isVectorTy() || I->getType()->isVectorTy() ||
        Ty->getScalarSizeInBits() > Widest ||
        I->getType()->getScalarSizeInBits() > Widest)
      return true;
  }
  return T.Options.Scalars && any_of(Members, IsaPred<CastInst>);
}

bool Narrowing::narrow(const Region &Members) {
  if (!Options.Force && !mayGain(Members, T))
    return false;
  if (Members.size() > MaxGraphSize) {
    Report.tooBig(*Members.back(), "expression", Members.size(), MaxGraphSize);
    return false;
  }
  Setting S{T, Setting::InPlace, &Known.loops()};
  Graph Source = liftRegion(Members, Known, T.Widths);
  Planner Plans(Source, S);
  Plan P = Plans.plan();
  // Sizes are rough, so a single instruction saved may be none.
  double LeastGain = F.hasOptSize() ? 1.5 : 1e-6;
  // Other passes merge and fold code; this one only narrows it.
  if ((!P.Narrows && !all_of(Members, IsaPred<CastInst>)) ||
      !isWorthTaking(P.Cost, Plans.costAsItIs() - LeastGain))
    return false;
  Report.narrowed(*Members.back(), Source, P);
  SmallVector<Value *> Values(P.Steps.size());
  rewriteInPlace(Members, P, T, Values);
  return true;
}

bool Narrowing::narrowExpressions() {
  bool Changed = false;
  if (Options.Expressions)
    for (const Region &Members : connectedRegions(F, Known))
      Changed |= narrow(Members);
  return Changed;
}

bool Narrowing::isTooBig() {
  unsigned Size = F.getInstructionCount();
  if (Size > MaxFunctionSize)
    Report.tooBig(F.front().front(), "function", Size, MaxFunctionSize);
  return Size > MaxFunctionSize;
}

} // namespace strait::narrow

using namespace llvm;
using namespace strait;

PreservedAnalyses NarrowPass::run(Function &F,
                                  FunctionAnalysisManager &Analyses) {
  PreservedAnalyses Preserved = PreservedAnalyses::all();
  {
    narrow::Narrowing Loops(F, Analyses, Options);
    if (Loops.isTooBig())
      return Preserved;
    if (Loops.narrowLoops())
      Preserved = PreservedAnalyses::none();
  }
  Analyses.invalidate(F, Preserved);
  if (narrow::Narrowing(F, Analyses, Options).narrowExpressions())
    Preserved.intersect(PreservedAnalyses::allInSet<CFGAnalyses>());
  return Preserved;
}
