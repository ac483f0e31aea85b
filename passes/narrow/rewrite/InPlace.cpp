//===- InPlace.cpp - Replaces a region with its plan ----------------------===//

#include "InPlace.h"
#include "Emit.h"
#include "passes/narrow/facts/Lifter.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Transforms/Utils/Local.h"

namespace strait::narrow {

/// Whether \p I already does what \p N would, so that it can keep its flags,
/// its name and its metadata.
static bool isSame(Instruction &I, const Node &N, ArrayRef<Value *> Operands) {
  auto *Compare = dyn_cast<CmpInst>(&I);
  return I.getType() == N.Ty && operationOf(I) == N.Kind &&
         equal(Lifter::operandsOf(I), Operands) &&
         (!Compare || Compare->getPredicate() == N.Detail.Predicate);
}

static BasicBlock::iterator pointAfter(Value *V, Function &F) {
  auto *I = dyn_cast<Instruction>(V);
  return I ? *I->getInsertionPointAfterDef()
           : F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
}

/// Erases those of \p Candidates that nothing else depends on, cycles included.
/// Users come later in the list, and hand their variables to their operands.
static void eraseDead(ArrayRef<Instruction *> Candidates) {
  SmallPtrSet<Value *, 16> Dead(from_range, Candidates);
  SmallVector<Instruction *> Live;
  for (Instruction *I : Candidates)
    if (any_of(I->users(), [&](User *U) { return !Dead.contains(U); }))
      Live.push_back(I);
  while (!Live.empty()) {
    Instruction *I = Live.pop_back_val();
    if (Dead.erase(I))
      for (Value *Operand : I->operands())
        if (Dead.contains(Operand))
          Live.push_back(cast<Instruction>(Operand));
  }
  auto Doomed = filter_to_vector(
      reverse(Candidates), [&](Instruction *I) { return Dead.contains(I); });
  for (Instruction *I : Doomed)
    salvageDebugInfo(*I);
  for (Instruction *I : Doomed)
    I->dropAllReferences();
  for (Instruction *I : Doomed)
    I->eraseFromParent();
}

void rewriteInPlace(const Region &Members, const Plan &P, const Target &T,
                    MutableArrayRef<Value *> Values) {
  Function &F = *Members.front()->getFunction();
  SmallVector<Instruction *> Made;
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> B(
      F.getContext(), ConstantFolder(),
      IRBuilderCallbackInserter([&](Instruction *I) { Made.push_back(I); }));

  SmallVector<SmallVector<Instruction *, 1>> Replaces(P.Steps.size());
  for (auto [I, R] : zip(Members, P.Steps.Results))
    if (R.Value)
      Replaces[R.Value->Number].push_back(I);

  for (const Node &N : P.Steps) {
    Value *&V = Values[N.Number];
    B.SetInsertPoint(N.Anchor);
    if (V) {
      // It was emitted ahead of the loop.
    } else if (N.Kind == Op::Input) {
      B.SetInsertPoint(pointAfter(N.Source, F));
      V = stabilise(B, N, N.Source);
    } else if (N.Kind == Op::PHI) {
      V = N.Anchor->getType() == N.Ty ? N.Anchor
                                      : B.CreatePHI(N.Ty, N.Operands.size());
    } else {
      SmallVector<Value *, 3> Operands =
          map_to_vector<3>(N.Operands, [&](const Node *Operand) {
            return Values[Operand->Number];
          });
      // Only a node that replaces the anchor can become it: others go before
      // it.
      bool CanBeAnchor =
          !N.Shared && is_contained(Replaces[N.Number], N.Anchor);
      V = CanBeAnchor && isSame(*N.Anchor, N, Operands)
              ? N.Anchor
              : emitOperation(B, T, N, N.Ty, Operands);
    }
    for (Instruction *Old : Replaces[N.Number])
      if (Old != V) {
        if (isa<Instruction>(V) && !V->hasName())
          V->takeName(Old);
        Old->replaceAllUsesWith(V);
      }
  }

  for (const Node &N : P.Steps) {
    if (N.Kind != Op::PHI)
      continue;
    auto *Old = cast<PHINode>(N.Anchor), *New = cast<PHINode>(Values[N.Number]);
    for (auto [I, Operand] : enumerate(N.Operands))
      if (New == Old)
        New->setIncomingValue(I, Values[Operand->Number]);
      else
        New->addIncoming(Values[Operand->Number], Old->getIncomingBlock(I));
  }
  append_range(Made, Members);
  eraseDead(Made);
}

} // namespace strait::narrow
