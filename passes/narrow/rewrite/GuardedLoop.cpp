//===- GuardedLoop.cpp - A narrow scalar loop, and its fallback -----------===//

#include "GuardedLoop.h"
#include "Emit.h"
#include "Flow.h"
#include "InPlace.h"
#include "Invariants.h"
#include "passes/narrow/facts/Marks.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace strait::narrow {

/// The fewest iterations that repay a division before the loop.
constexpr unsigned MinIterations = 8;

/// Runs \p L if \p Condition holds at the end of its preheader, and else a
/// copy.
static Loop *addFallback(Loop &L, Value *Condition, const Facts &Known) {
  DominatorTree &DT = Known.dominators();
  BasicBlock *Test = L.getLoopPreheader();
  BasicBlock *Entry = SplitBlock(Test, Test->getTerminator(), &DT,
                                 &Known.loops(), nullptr, "narrow");
  ValueToValueMapTy Copies;
  SmallVector<BasicBlock *> Blocks;
  Loop *Copy = cloneLoopWithPreheader(Entry, Test, &L, Copies, ".wide",
                                      &Known.loops(), &DT, Blocks);
  remapInstructionsInBlocks(Blocks, Copies);
  ReplaceInstWithInst(Test->getTerminator(),
                      BranchInst::Create(Entry, Blocks.front(), Condition));

  SmallVector<Loop::Edge> Exits;
  L.getExitEdges(Exits);
  SmallSetVector<Loop::Edge, 4> NewEdges;
  for (auto [From, Exit] : Exits) {
    auto *FromCopy = cast<BasicBlock>(Copies[From]);
    for (PHINode &Phi : Exit->phis()) {
      Value *V = Phi.getIncomingValueForBlock(From);
      Value *Copied = Copies.lookup(V);
      Phi.addIncoming(Copied ? Copied : V, FromCopy);
      Known.evolution().forgetValue(&Phi);
    }
    NewEdges.insert({FromCopy, Exit});
  }
  SmallVector<DominatorTree::UpdateType> Updates;
  for (auto [From, Exit] : NewEdges)
    Updates.push_back({DominatorTree::Insert, From, Exit});
  DT.applyUpdates(Updates);
  return Copy;
}

void rewriteGuardedLoop(Loop &L, const Region &Members, const Plan &P,
                        const SCEV *BackedgeCount, const Target &T,
                        const Facts &Known) {
  assert(L.getLoopPreheader() && "a new one would reorder the phis");
  IRBuilder<> B(isolateLoop(L, Known)->getTerminator());
  SmallVector<Value *> Values(P.Steps.size());
  Invariants SetUp(P.Steps, T, Values);
  Value *Condition = SetUp.emitGuards(B);
  if (BackedgeCount) {
    // A loop that is left early may never have looked at its count.
    Value *Count = B.CreateFreeze(
        SCEVExpander(Known.evolution(), "count", /*PreserveLCSSA=*/false)
            .expandCodeFor(BackedgeCount, nullptr, B.GetInsertPoint()));
    Value *Least = ConstantInt::get(Count->getType(), MinIterations - 1, false,
                                    /*ImplicitTrunc=*/true);
    Condition = both(B, Condition, B.CreateICmpUGE(Count, Least));
  }
  Known.forget(&L);

  Loop *Fallback = addFallback(L, Condition, Known);
  addStringMetadataToLoop(Fallback, FallbackLoop, 1);
  addStringMetadataToLoop(&L, NarrowedLoop, 1);
  B.SetInsertPoint(L.getLoopPreheader()->getTerminator());
  SetUp.emitRest(B);
  rewriteInPlace(Members, P, T, Values);
}

} // namespace strait::narrow
