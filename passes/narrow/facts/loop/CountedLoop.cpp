//===- CountedLoop.cpp - A loop whose iterations can run abreast ----------===//

#include "CountedLoop.h"
#include "Body.h"
#include "Channels.h"

#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace strait::narrow {

constexpr unsigned MaxCases = 16, MaxPredicates = 8;

static Error checkInstruction(const Instruction &I) {
  if (const auto *Switch = dyn_cast<SwitchInst>(&I))
    if (Switch->getNumCases() > MaxCases)
      return obstacle(&I, "this switch has too many cases");
  if (isa<LoadInst, StoreInst, BranchInst, SwitchInst, AssumeInst,
          NoAliasScopeDeclInst>(I))
    return Error::success();
  if (isa<CallBase>(I) && !isSafeToSpeculativelyExecute(&I))
    return obstacle(&I, "this call cannot run for many elements at once; "
                        "let it be inlined, or move it to another loop");
  if (I.mayHaveSideEffects() || I.isTerminator() || isa<AllocaInst>(I))
    return obstacle(&I, "this operation has side effects");
  return Error::success();
}

/// Checks the shape of \p L, and lists its loads and stores in order.
static Expected<SmallVector<Instruction *>> scan(Loop &L, const Facts &Known) {
  BasicBlock *Latch = L.getLoopLatch();
  if (!Latch || L.getExitingBlock() != Latch ||
      !isa<BranchInst>(Latch->getTerminator()))
    return obstacle(nullptr, "it can be left in the middle of an iteration");

  LoopBlocksRPO Blocks(&L);
  Blocks.perform(&Known.loops());
  SmallPtrSet<const BasicBlock *, 8> Seen;
  SmallVector<Instruction *> LoadsAndStores;
  for (BasicBlock *Block : Blocks) {
    if (Block != L.getHeader() &&
        !all_of(predecessors(Block),
                [&](const BasicBlock *From) { return Seen.contains(From); }))
      return obstacle(nullptr, "it jumps backwards inside an iteration");
    Seen.insert(Block);
    for (Instruction &I : *Block) {
      if (Error E = checkInstruction(I))
        return E;
      if (isa<LoadInst, StoreInst>(I))
        LoadsAndStores.push_back(&I);
    }
  }
  return LoadsAndStores;
}

/// Whether a value leaves the loop that is not a variable's or counter's last.
static bool hasOtherResults(const Loop &L) {
  SmallPtrSet<const Value *, 8> Updates;
  for (const PHINode &Phi : L.getHeader()->phis())
    Updates.insert(Phi.getIncomingValueForBlock(L.getLoopLatch()));
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      if (!Updates.contains(&I) && any_of(I.users(), [&](const User *U) {
            return !L.contains(cast<Instruction>(U));
          }))
        return true;
  return false;
}

static bool canComputeOnEntry(const CountedLoop &Counted, ScalarEvolution &SE) {
  SCEVExpander Expander(SE, "");
  auto IsSafe = [&](const SCEV *S) {
    return Expander.isSafeToExpandAt(
        S, Counted.L->getLoopPredecessor()->getTerminator());
  };
  return IsSafe(Counted.BackedgeCount) &&
         Counted.PSE->getPredicate().getComplexity() <= MaxPredicates &&
         all_of(Counted.Mem.Streams,
                [&](const Stream &S) { return IsSafe(S.Start); }) &&
         all_of(Counted.Inductions, [&](const CountedLoop::Induction &I) {
           return IsSafe(I.Step);
         });
}

Expected<CountedLoop> CountedLoop::analyse(Loop &L, const Facts &Known,
                                           const Premise &Assumed) {
  Expected<SmallVector<Instruction *>> LoadsAndStores = scan(L, Known);
  if (!LoadsAndStores)
    return LoadsAndStores.takeError();

  ScalarEvolution &SE = Known.evolution();
  CountedLoop Counted{&L, std::make_unique<PredicatedScalarEvolution>(SE, L)};
  Counted.BackedgeCount = Counted.PSE->getBackedgeTakenCount();
  if (isa<SCEVCouldNotCompute>(Counted.BackedgeCount) ||
      SE.getTypeSizeInBits(Counted.BackedgeCount->getType()) > 64)
    return obstacle(L.getLoopLatch()->getTerminator(),
                    "its trip count is not known on entry; keep the bound in a "
                    "local variable");
  if (Error E =
          Memory::analyse(*LoadsAndStores, L, *Counted.PSE, Known, Assumed)
              .moveInto(Counted.Mem))
    return E;

  for (PHINode &Phi : L.getHeader()->phis()) {
    const auto *Walk = SE.isSCEVable(Phi.getType())
                           ? dyn_cast<SCEVAddRecExpr>(SE.getSCEV(&Phi))
                           : nullptr;
    if (Assumed.Steady.contains(&Phi))
      Counted.Inductions.push_back(
          {&Phi, SE.getZero(SE.getEffectiveSCEVType(Phi.getType()))});
    else if (Walk && Walk->getLoop() == &L && Walk->isAffine())
      Counted.Inductions.push_back({&Phi, Walk->getStepRecurrence(SE)});
    else
      Counted.Variables.push_back(&Phi);
  }
  if (!canComputeOnEntry(Counted, SE))
    return obstacle(nullptr, "its bounds are too hard to test on entry");

  Counted.Precondition = Assumed.Holds;
  Counted.StaysScalar = Assumed.Holds;
  Counted.LeavesLast = hasOtherResults(L);
  if (Error E = narrow::Body(Counted, Known).lift())
    return E;

  Counted.IsFlat = treatsChannelsAlike(Counted);

  if (unsigned Trips = SE.getSmallConstantMaxTripCount(&L))
    Counted.MostIterations = Trips - Counted.LeavesLast;
  Counted.MostLanes =
      bit_floor(std::min(Counted.Mem.SafeLanes, Counted.MostIterations));
  if (Counted.MostLanes < MinLanes)
    return obstacle(nullptr, "it has too few iterations");
  return Counted;
}

} // namespace strait::narrow
