//===- Reloads.cpp - Bounds and pointers that a loop reloads --------------===//

#include "Reloads.h"
#include "Flow.h"

#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace strait::narrow {

static bool isPlainLoad(const Instruction &I) {
  const auto *Load = dyn_cast<LoadInst>(&I);
  return Load && Load->isSimple() && I.getType()->isIntOrPtrTy();
}

bool FrozenReloads::mayHelp(const Loop &L) {
  bool Stores = false, Reloads = false;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block) {
      Stores |= isa<StoreInst>(I);
      Reloads |= isPlainLoad(I) && L.isLoopInvariant(I.getOperand(0));
      // Nothing may keep the first iteration from reaching its loads.
      if (!isa<StoreInst>(I) && I.mayHaveSideEffects() &&
          !isa<AssumeInst, NoAliasScopeDeclInst>(I))
        return false;
    }
  return Stores && Reloads && L.getLoopLatch() &&
         L.getExitingBlock() == L.getLoopLatch();
}

void FrozenReloads::redirect(Instruction &I, Value *Early) {
  OnEntry[&I] = Early;
  Assumed.Steady.insert(&I);
  for (Use &U : make_early_inc_range(I.uses())) {
    auto *User = cast<Instruction>(U.getUser());
    if (L.contains(User) &&
        !(isa<PHINode>(User) && User->getParent() == L.getHeader())) {
      Redirected.push_back({&U, &I});
      U.set(Early);
    }
  }
}

/// Gives \p I a value on entry, if all that it depends on has one.
bool FrozenReloads::hoist(Instruction &I, bool FollowsStore) {
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> B(
      I.getContext(), ConstantFolder(),
      IRBuilderCallbackInserter(
          [&](Instruction *New) { Added.push_back(New); }));
  B.SetInsertPoint(Entry);
  B.SetCurrentDebugLocation(I.getDebugLoc());

  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    // LLVM has moved the load to the end of the iteration before.
    Value *Later =
        Phi->getParent() == L.getHeader()
            ? OnEntry.lookup(Phi->getIncomingValueForBlock(L.getLoopLatch()))
            : nullptr;
    if (!Later)
      return false;
    Value *First = Phi->getIncomingValueForBlock(Entry->getParent());
    Assumed.Holds = B.CreateLogicalAnd(
        Assumed.Holds, B.CreateFreeze(B.CreateICmpEQ(First, Later)));
    redirect(I, First);
    return true;
  }

  bool HasDoubt = any_of(I.operand_values(),
                         [&](Value *V) { return Doubtful.contains(V); });
  bool IsLoad = isPlainLoad(I);
  bool IsArithmetic = isa<BinaryOperator, CastInst, GetElementPtrInst>(I) &&
                      !I.isIntDivRem() && I.getType()->isIntOrPtrTy();
  if (!L.hasLoopInvariantOperands(&I) || !(IsLoad ? !HasDoubt : IsArithmetic))
    return false;
  Instruction *Copy = B.Insert(I.clone());
  Copy->dropPoisonGeneratingAnnotations();
  Copy->dropUnknownNonDebugMetadata();
  Value *Early = IsLoad ? B.CreateFreeze(Copy) : Copy;
  if (HasDoubt || (IsLoad && FollowsStore))
    Doubtful.insert(Early);
  redirect(I, Early);
  return true;
}

FrozenReloads::FrozenReloads(Loop &L, const Facts &Known)
    : L(L), Known(Known), Entry(isolateLoop(L, Known)->getTerminator()),
      Assumed{ConstantInt::getTrue(Entry->getContext())} {
  LoopBlocksRPO Blocks(&L);
  Blocks.perform(&Known.loops());
  // Each round follows one more pointer around the back edge.
  constexpr unsigned MaxRounds = 3;
  bool Again = true;
  for (unsigned Round = 0; Again && Round < MaxRounds; ++Round) {
    Again = false;
    bool FollowsStore = false;
    for (BasicBlock *Block : Blocks) {
      bool AlwaysRuns = Known.dominators().dominates(Block, L.getLoopLatch());
      for (Instruction &I : *Block) {
        FollowsStore |= isa<StoreInst>(I);
        if (AlwaysRuns && !Assumed.Steady.contains(&I))
          Again |= hoist(I, FollowsStore);
      }
    }
  }
  Known.forgetValues();
}

FrozenReloads::~FrozenReloads() {
  Known.forgetValues();
  for (auto [U, Old] : Redirected)
    U->set(Old);
  for (Instruction *I : reverse(Added))
    if (I->use_empty())
      I->eraseFromParent();
}

} // namespace strait::narrow
